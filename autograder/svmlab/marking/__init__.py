"""Apply the otter tests to the answers, outside the student's process."""
