"""The unaided search for claims about sums, series and binomial coefficients."""
