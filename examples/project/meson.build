project('energy', 'c', 'fortran')

total = shared_library('total', 'total.c')
executable('energy', 'main.f90', 'physics.f90', link_with: total)
