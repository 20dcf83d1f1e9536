"""What the paper leaves for future work: real-valued losses, code lengths, AIC and BIC."""
