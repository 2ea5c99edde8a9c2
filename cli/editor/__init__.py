"""`curious edit`: a notebook full screen, with live results."""
