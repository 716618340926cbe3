module names
  use state, only: row => line
end module
