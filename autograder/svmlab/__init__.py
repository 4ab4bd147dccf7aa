"""Release and grade the Support Vector Machine assignments."""
