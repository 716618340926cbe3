/* What OpenCL C 1.2 has its own way of saying. */

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define GW_DOUBLES
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#define GW_KERNEL(name, argument) kernel void name(argument, local ulong *gw_slots)
#define GW_FUNCTION static
#define GW_INLINE static
#define GW_SHARED local
#define GW_GLOBAL global
#define GW_CONSTANT constant
#define GW_LANES
#define GW_OF_FLOAT(function) function
#define GW_SLOTS_TYPE local ulong *
#define GW_SLOTS gw_slots

typedef ulong gw_address;

#define gw_thread_at(d) ((uint)get_local_id(d))
#define gw_block_size(d) ((uint)get_local_size(d))
#define gw_block_at(d) get_group_id(d)
#define gw_grid_size(d) get_num_groups(d)

#define gw_bits_of_float(x) as_uint(x)
#define gw_float_of_bits(x) as_float(x)
#define gw_bits_of_double(x) as_ulong(x)
#define gw_double_of_bits(x) as_double(x)
#define gw_leading_zeros(x) clz((ulong)(x))
#define gw_ones(x) popcount((ulong)(x))

#define gw_atomic_load32(word) atomic_add(word, 0u)
#define gw_atomic_swap32(word, x) atomic_xchg(word, (uint)(x))
#define gw_atomic_replace32(word, expected, x) atomic_cmpxchg(word, (uint)(expected), (uint)(x))
#define gw_atomic_add32(word, x) atomic_add(word, (uint)(x))
#define gw_atomic_sub32(word, x) atomic_sub(word, (uint)(x))
#define gw_atomic_and32(word, x) atomic_and(word, (uint)(x))
#define gw_atomic_or32(word, x) atomic_or(word, (uint)(x))
#define gw_atomic_xor32(word, x) atomic_xor(word, (uint)(x))
#define gw_atomic_load64(word) atom_add(word, 0ul)
#define gw_atomic_swap64(word, x) atom_xchg(word, (ulong)(x))
#define gw_atomic_replace64(word, expected, x) atom_cmpxchg(word, (ulong)(expected), (ulong)(x))
#define gw_atomic_add64(word, x) atom_add(word, (ulong)(x))
#define gw_atomic_sub64(word, x) atom_sub(word, (ulong)(x))
#define gw_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)

/* Teams. Only a whole work-group can wait, so a worker is one. */

#define gw_team_wait_gang() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define gw_team_wait_worker gw_team_wait_gang
#define gw_slots_wait() barrier(CLK_LOCAL_MEM_FENCE)

/* Clang leads the jumps out of a scope through one block, which ends the lives of its variables and then branches again.
 * PoCL takes that for a way past a barrier, and has all threads follow the first. In a function with a computed goto,
 * Clang ends no lives. */
#ifdef POCL_DEVICE_ADDRESS_BITS
#define gw_direct_jumps() do { if (0) { gw_never: goto *&&gw_never; } } while (0)
#else
#define gw_direct_jumps()
#endif
