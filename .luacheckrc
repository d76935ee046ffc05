std = "lua54"
max_line_length = 110
globals = {"dio"}
read_globals = {"vec"}
self = false -- a callback need not use it

-- Definitions have no bodies, and keep each comment on one line.
files["api"] = {globals = {"vec"}, unused_args = false, max_line_length = false}
