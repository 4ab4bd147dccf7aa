"""nbgrader's gradebook, formgrader and feedback, fed with svmlab's marks."""
