! The OpenACC 3.3 runtime API, for free and fixed source form.
      include 'gangway_kinds.h'
      include 'gangway_routines.h'
