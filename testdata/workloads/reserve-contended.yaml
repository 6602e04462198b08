# The owner and one loader reserve at the same moment, for long enough to get in each other's way. Two cores suffice.
version: 1
frames: 300
local_per_frame: 5000
remote_threads: 1
remote_per_frame: 5000
lifetime: 3
lookups_per_frame: 10000
