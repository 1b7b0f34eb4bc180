"""What the product would use of AWS, counted in process. Nothing here calls AWS."""
