"""From the rows of a spreadsheet to the teams that they sign up."""
