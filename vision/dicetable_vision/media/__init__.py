"""Opening, converting and annotating pictures."""
