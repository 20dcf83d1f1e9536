"""Rules for claims about real numbers: forms, cases, slopes, Taylor bounds and bisection."""
