# Steady loading and unloading with ids narrow enough for a network packet. 3,300 of the 16,384 are live at once.
version: 1
id_bits: 14
frames: 600
local_per_frame: 100
remote_threads: 2
remote_per_frame: 100
lifetime: 10
