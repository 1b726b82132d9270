/* Preloaded into a process, this tells a Python function of each sync, SQLite's included,
 * and syncs nothing itself. See power_cut.py. */

void (*sync_hook)(int descriptor);

int fsync(int descriptor) {
    if (sync_hook) sync_hook(descriptor);
    return 0;
}

int fdatasync(int descriptor) { return fsync(descriptor); }
