unreal:
  "tabler/dashboard centre div.input-group span.input-group-text": The prefix is meant to run on into the value.
