"""Ray-traced films of people at the tray, for measuring the watcher. The Pi needs none of this."""
