"""Looking back at nights: the tally, highlights, charts and exports."""
