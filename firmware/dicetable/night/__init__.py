"""The night: keeping score, the journal that outlives a pulled plug, the tally and its exports."""

__all__: list[str] = []
