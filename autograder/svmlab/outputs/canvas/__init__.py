"""`svmlab export`: scores into a Canvas gradebook."""
