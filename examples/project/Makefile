energy: main.o physics.o total.o
	$(FC) $(LDFLAGS) $^ -o $@

%.o: %.c
	$(CC) $(CFLAGS) -MMD -c $< -o $@

%.o: %.f90
	$(FC) $(FFLAGS) -c $< -o $@

# The compiler rewrites a module file only when its users must be built again.
main.o: physics.mod
physics.mod: physics.o ;

-include total.d
