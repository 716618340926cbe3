	.file	"grid.f90"
	.text
	.globl	__gangway_locate_b79241c944974b43_0
	.type	__gangway_locate_b79241c944974b43_0, @function
__gangway_locate_b79241c944974b43_0:
.LFB0:
	.cfi_startproc
	subq	$56, %rsp
	.cfi_def_cfa_offset 64
	cmpl	$1, %edi
	je	.L2
	jg	.L3
	cmpl	$-1, %edi
	je	.L4
	testl	%edi, %edi
	jne	.L14
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rax
	cmpq	$0, (%rax)
	je	.L10
	movq	%rax, %rdx
	movq	56(%rax), %rax
	subq	48(%rdx), %rax
	addq	$1, %rax
	movl	$0, %edx
	cmovs	%rdx, %rax
	jmp	.L1
.L14:
	movl	$0, %eax
	jmp	.L1
.L3:
	cmpl	$2, %edi
	jne	.L15
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rax
	cmpq	$0, (%rax)
	je	.L12
	movq	%rax, %rdx
	movq	48(%rax), %rax
	cmpq	%rax, 56(%rdx)
	jge	.L1
	movl	$1, %eax
	jmp	.L1
.L15:
	movl	$0, %eax
.L1:
	addq	$56, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L4:
	.cfi_restore_state
	movq	$0, (%rsp)
	movq	%rsp, %rsi
	movq	__gangway_site_b79241c944974b43_0@GOTPCREL(%rip), %rdi
	call	__gangway_declare@PLT
	movl	$0, %eax
	jmp	.L1
.L2:
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rax
	movq	(%rax), %rax
	testq	%rax, %rax
	je	.L11
	movl	$1, 16(%rsp)
	movb	$1, 20(%rsp)
	movw	$2051, 22(%rsp)
	movb	$2, 21(%rsp)
	movq	%rax, (%rsp)
	movq	$8, 8(%rsp)
	movl	$0, %ecx
.L8:
	testb	%cl, %cl
	jle	.L9
	movq	%rsp, %rdi
	call	__gangway_address@PLT
	jmp	.L1
.L9:
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 24(%rsp,%rsi,8)
	movq	%rsi, %r8
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rdi
	movq	56(%rdi,%rsi,8), %rsi
	subq	48(%rdi,%r8,8), %rsi
	addq	$1, %rsi
	movq	%rsi, 32(%rsp,%r8,8)
	movq	40(%rdi,%r8,8), %rax
	imulq	32(%rdi), %rax
	movq	%rax, 40(%rsp,%r8,8)
	addl	$1, %ecx
	jmp	.L8
.L10:
	movl	$0, %eax
	jmp	.L1
.L11:
	movl	$0, %eax
	jmp	.L1
.L12:
	movl	$0, %eax
	jmp	.L1
	.cfi_endproc
.LFE0:
	.size	__gangway_locate_b79241c944974b43_0, .-__gangway_locate_b79241c944974b43_0
	.globl	__grid_MOD_number_cells
	.type	__grid_MOD_number_cells, @function
__grid_MOD_number_cells:
.LFB1:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	pushq	%r13
	.cfi_def_cfa_offset 24
	.cfi_offset 13, -24
	pushq	%r12
	.cfi_def_cfa_offset 32
	.cfi_offset 12, -32
	pushq	%rbp
	.cfi_def_cfa_offset 40
	.cfi_offset 6, -40
	pushq	%rbx
	.cfi_def_cfa_offset 48
	.cfi_offset 3, -48
	subq	$368, %rsp
	.cfi_def_cfa_offset 416
	movq	40(%rdi), %r12
	testq	%r12, %r12
	jne	.L17
	movl	$1, %r12d
.L17:
	movq	(%rdi), %rbp
	movq	56(%rdi), %rbx
	subq	48(%rdi), %rbx
	addq	$1, %rbx
	movq	%r12, %r13
	negq	%r13
	pxor	%xmm0, %xmm0
	movaps	%xmm0, 64(%rsp)
	movaps	%xmm0, 80(%rsp)
	movaps	%xmm0, 96(%rsp)
	movq	$0, 112(%rsp)
	movq	$4, 224(%rsp)
	movq	$0, 208(%rsp)
	movq	$0, 216(%rsp)
	movq	$4, 208(%rsp)
	movb	$1, 220(%rsp)
	movb	$1, 221(%rsp)
	movq	$1, 240(%rsp)
	movq	%rbx, 248(%rsp)
	movq	%r12, 232(%rsp)
	movq	%rbp, 192(%rsp)
	movq	%r13, 200(%rsp)
	movl	$1, 144(%rsp)
	movb	$1, 148(%rsp)
	movw	$1025, 150(%rsp)
	movb	$2, 149(%rsp)
	movq	%rbp, 128(%rsp)
	movq	$4, 136(%rsp)
	movl	$0, %ecx
.L18:
	testb	%cl, %cl
	jle	.L19
	leaq	128(%rsp), %rdi
	call	__gangway_address@PLT
	movq	%rax, 64(%rsp)
	movq	$4, 80(%rsp)
	movq	$4, 224(%rsp)
	movq	$0, 208(%rsp)
	movq	$0, 216(%rsp)
	movq	$4, 208(%rsp)
	movb	$1, 220(%rsp)
	movb	$1, 221(%rsp)
	movq	$1, 240(%rsp)
	movq	%rbx, 248(%rsp)
	movq	%r12, 232(%rsp)
	movq	$0, 192(%rsp)
	movq	%r13, 200(%rsp)
	testq	%rbx, %rbx
	movl	$0, %r14d
	cmovns	%rbx, %r14
	movq	%r14, 104(%rsp)
	movq	$0, 208(%rsp)
	movq	$0, 216(%rsp)
	movq	$4, 208(%rsp)
	movb	$1, 220(%rsp)
	movb	$1, 221(%rsp)
	movq	%rbp, 192(%rsp)
	movl	$1, 144(%rsp)
	movb	$1, 148(%rsp)
	movw	$1025, 150(%rsp)
	movb	$2, 149(%rsp)
	movq	%rbp, 128(%rsp)
	movq	$4, 136(%rsp)
	movl	$0, %ecx
	jmp	.L20
.L19:
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 152(%rsp,%rsi,8)
	movq	%rsi, %rdi
	movq	%rbx, %r9
	subq	240(%rsp,%rsi,8), %r9
	movq	%r9, %rsi
	addq	$1, %rsi
	movq	%rsi, 160(%rsp,%rdi,8)
	movq	232(%rsp,%rdi,8), %rax
	salq	$2, %rax
	movq	%rax, 168(%rsp,%rdi,8)
	addl	$1, %ecx
	jmp	.L18
.L21:
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 152(%rsp,%rsi,8)
	movq	%rsi, %rdi
	movq	%rbx, %r10
	subq	240(%rsp,%rsi,8), %r10
	movq	%r10, %rsi
	addq	$1, %rsi
	movq	%rsi, 160(%rsp,%rdi,8)
	movq	232(%rsp,%rdi,8), %rax
	salq	$2, %rax
	movq	%rax, 168(%rsp,%rdi,8)
	addl	$1, %ecx
.L20:
	testb	%cl, %cl
	jle	.L21
	leaq	128(%rsp), %rdi
	movl	$1, %esi
	call	__gangway_stride@PLT
	movq	%rax, 112(%rsp)
	leaq	8(%rsp), %rdx
	leaq	64(%rsp), %rsi
	movq	__gangway_site_b79241c944974b43_1@GOTPCREL(%rip), %rdi
	call	__gangway_host_MOD_gw_data_begin@PLT
	leaq	192(%rsp), %rdi
	movl	$22, %ecx
	movl	$0, %eax
	rep stosq
	movq	$8, 160(%rsp)
	movq	$0, 144(%rsp)
	movq	$0, 152(%rsp)
	movq	$8, 144(%rsp)
	movb	$1, 156(%rsp)
	movb	$1, 157(%rsp)
	movq	$1, 176(%rsp)
	movq	$22, 184(%rsp)
	movq	$1, 168(%rsp)
	leaq	192(%rsp), %rax
	movq	%rax, 128(%rsp)
	movq	$-1, 136(%rsp)
	movl	$1, 32(%rsp)
	movb	$1, 36(%rsp)
	movw	$2049, 38(%rsp)
	movb	$2, 37(%rsp)
	movq	%rax, 16(%rsp)
	movq	$8, 24(%rsp)
.L22:
	testb	%cl, %cl
	jle	.L23
	leaq	16(%rsp), %rdi
	call	__gangway_address@PLT
	movq	%rax, 328(%rsp)
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rdx
	cmpq	$0, (%rdx)
	je	.L24
	movq	%rdx, %rcx
	movq	56(%rdx), %rdx
	subq	48(%rcx), %rdx
	addq	$1, %rdx
	movq	%rdx, 336(%rsp)
	movl	$0, %ecx
	cmovs	%rcx, %rdx
	movq	%rdx, 336(%rsp)
.L24:
	leaq	144(%rax), %rdx
	movq	%rdx, 192(%rsp)
	movq	$4, 160(%rsp)
	movq	$0, 144(%rsp)
	movq	$0, 152(%rsp)
	movq	$4, 144(%rsp)
	movb	$1, 156(%rsp)
	movb	$1, 157(%rsp)
	movq	$1, 176(%rsp)
	movq	%rbx, 184(%rsp)
	movq	%r12, 168(%rsp)
	movq	$0, 128(%rsp)
	movq	%r13, 136(%rsp)
	movq	%r14, 344(%rsp)
	addq	$152, %rax
	movq	%rax, 200(%rsp)
	movq	$0, 144(%rsp)
	movq	$0, 152(%rsp)
	movq	$4, 144(%rsp)
	movb	$1, 156(%rsp)
	movb	$1, 157(%rsp)
	movq	%rbp, 128(%rsp)
	movl	$1, 32(%rsp)
	movb	$1, 36(%rsp)
	movw	$1025, 38(%rsp)
	movb	$2, 37(%rsp)
	movq	%rbp, 16(%rsp)
	movq	$4, 24(%rsp)
	movl	$0, %ecx
	jmp	.L25
.L23:
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 40(%rsp,%rsi,8)
	movq	%rsi, %rdi
	movl	$22, %esi
	subq	176(%rsp,%rdi,8), %rsi
	addq	$1, %rsi
	movq	%rsi, 48(%rsp,%rdi,8)
	movq	168(%rsp,%rdi,8), %rax
	salq	$3, %rax
	movq	%rax, 56(%rsp,%rdi,8)
	addl	$1, %ecx
	jmp	.L22
.L26:
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 40(%rsp,%rsi,8)
	movq	%rsi, %rdi
	movq	%rbx, %r11
	subq	176(%rsp,%rsi,8), %r11
	movq	%r11, %rsi
	addq	$1, %rsi
	movq	%rsi, 48(%rsp,%rdi,8)
	movq	168(%rsp,%rdi,8), %rax
	salq	$2, %rax
	movq	%rax, 56(%rsp,%rdi,8)
	addl	$1, %ecx
.L25:
	testb	%cl, %cl
	jle	.L26
	leaq	16(%rsp), %rdi
	movl	$1, %esi
	call	__gangway_stride@PLT
	movq	%rax, %rdx
	leaq	3(%rax), %rax
	testq	%rdx, %rdx
	cmovns	%rdx, %rax
	sarq	$2, %rax
	movq	%rax, 352(%rsp)
	movq	328(%rsp), %rax
	addq	$160, %rax
	movq	%rax, 208(%rsp)
	movq	$4, 160(%rsp)
	movq	$0, 144(%rsp)
	movq	$0, 152(%rsp)
	movq	$4, 144(%rsp)
	movb	$1, 156(%rsp)
	movb	$1, 157(%rsp)
	movq	$1, 176(%rsp)
	movq	%rbx, 184(%rsp)
	movq	%r12, 168(%rsp)
	movq	%rbp, 128(%rsp)
	movq	%r13, 136(%rsp)
	movl	$1, 32(%rsp)
	movb	$1, 36(%rsp)
	movw	$1025, 38(%rsp)
	movb	$2, 37(%rsp)
	movq	%rbp, 16(%rsp)
	movq	$4, 24(%rsp)
	movl	$0, %ecx
.L27:
	testb	%cl, %cl
	jle	.L28
	leaq	16(%rsp), %rdi
	call	__gangway_address@PLT
	movq	%rax, 216(%rsp)
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rax
	movq	(%rax), %rax
	testq	%rax, %rax
	je	.L29
	movl	$1, 144(%rsp)
	movb	$1, 148(%rsp)
	movw	$2051, 150(%rsp)
	movb	$2, 149(%rsp)
	movq	%rax, 128(%rsp)
	movq	$8, 136(%rsp)
	movl	$0, %ecx
.L30:
	testb	%cl, %cl
	jle	.L31
	leaq	128(%rsp), %rdi
	call	__gangway_address@PLT
	movq	%rax, 224(%rsp)
.L29:
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rax
	cmpq	$0, (%rax)
	je	.L32
	movq	%rax, %rdx
	movq	48(%rax), %rax
	cmpq	%rax, 56(%rdx)
	jl	.L39
.L33:
	movq	%rax, 360(%rsp)
.L32:
	movq	328(%rsp), %rax
	addq	$168, %rax
	movq	%rax, 232(%rsp)
	movq	216(%rsp), %rax
	movq	%rax, 240(%rsp)
	movq	$4, 256(%rsp)
	movq	344(%rsp), %rax
	movq	%rax, 280(%rsp)
	movq	$4, 160(%rsp)
	movq	$0, 144(%rsp)
	movq	$0, 152(%rsp)
	movq	$4, 144(%rsp)
	movb	$1, 156(%rsp)
	movb	$1, 157(%rsp)
	movq	$1, 176(%rsp)
	movq	%rbx, 184(%rsp)
	movq	%r12, 168(%rsp)
	movq	%rbp, 128(%rsp)
	movq	%r13, 136(%rsp)
	movl	$1, 32(%rsp)
	movb	$1, 36(%rsp)
	movw	$1025, 38(%rsp)
	movb	$2, 37(%rsp)
	movq	%rbp, 16(%rsp)
	movq	$4, 24(%rsp)
	movl	$0, %ecx
.L34:
	testb	%cl, %cl
	jle	.L35
	leaq	16(%rsp), %rdi
	movl	$1, %esi
	call	__gangway_stride@PLT
	movq	%rax, 288(%rsp)
	movq	224(%rsp), %rax
	movq	%rax, 296(%rsp)
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rax
	cmpq	$0, (%rax)
	je	.L36
	movq	%rax, %rdx
	movq	56(%rax), %rax
	subq	48(%rdx), %rax
	addq	$1, %rax
	movl	$0, %edx
	cmovs	%rdx, %rax
	salq	$3, %rax
	movq	%rax, 312(%rsp)
.L36:
	leaq	192(%rsp), %rbx
	movq	%rbx, %rsi
	movq	__gangway_site_b79241c944974b43_2@GOTPCREL(%rip), %rdi
	call	__gangway_compute@PLT
	leaq	8(%rsp), %rbp
	movq	%rbp, %rdi
	call	__gangway_host_MOD_gw_data_end@PLT
	movq	$0, 208(%rsp)
	movq	$0, 216(%rsp)
	movq	$8, 208(%rsp)
	movb	$5, 221(%rsp)
	movq	%rbp, 192(%rsp)
	movq	$8, 224(%rsp)
	movl	$0, %edx
	movl	$8, %esi
	movq	%rbx, %rdi
	call	__gangway_host_MOD___final_gangway_host_Gw_region@PLT
	addq	$368, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 48
	popq	%rbx
	.cfi_def_cfa_offset 40
	popq	%rbp
	.cfi_def_cfa_offset 32
	popq	%r12
	.cfi_def_cfa_offset 24
	popq	%r13
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
.L28:
	.cfi_restore_state
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 40(%rsp,%rsi,8)
	movq	%rsi, %rdi
	movq	%rbx, %r8
	subq	176(%rsp,%rsi,8), %r8
	movq	%r8, %rsi
	addq	$1, %rsi
	movq	%rsi, 48(%rsp,%rdi,8)
	movq	168(%rsp,%rdi,8), %rax
	salq	$2, %rax
	movq	%rax, 56(%rsp,%rdi,8)
	addl	$1, %ecx
	jmp	.L27
.L31:
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 152(%rsp,%rsi,8)
	movq	%rsi, %r8
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rdi
	movq	56(%rdi,%rsi,8), %rsi
	subq	48(%rdi,%r8,8), %rsi
	addq	$1, %rsi
	movq	%rsi, 160(%rsp,%r8,8)
	movq	40(%rdi,%r8,8), %rax
	imulq	32(%rdi), %rax
	movq	%rax, 168(%rsp,%r8,8)
	addl	$1, %ecx
	jmp	.L30
.L39:
	movl	$1, %eax
	jmp	.L33
.L35:
	movsbq	%cl, %rdx
	leaq	(%rdx,%rdx), %rax
	leaq	(%rax,%rdx), %rsi
	movq	$0, 40(%rsp,%rsi,8)
	movq	%rsi, %rdi
	movq	%rbx, %r9
	subq	176(%rsp,%rsi,8), %r9
	movq	%r9, %rsi
	addq	$1, %rsi
	movq	%rsi, 48(%rsp,%rdi,8)
	movq	168(%rsp,%rdi,8), %rax
	salq	$2, %rax
	movq	%rax, 56(%rsp,%rdi,8)
	addl	$1, %ecx
	jmp	.L34
	.cfi_endproc
.LFE1:
	.size	__grid_MOD_number_cells, .-__grid_MOD_number_cells
	.globl	__grid_MOD_twice_cell
	.type	__grid_MOD_twice_cell, @function
__grid_MOD_twice_cell:
.LFB2:
	.cfi_startproc
	movq	__grid_MOD_cells@GOTPCREL(%rip), %rax
	movq	(%rax), %rdx
	movslq	%edi, %rdi
	addq	8(%rax), %rdi
	movsd	(%rdx,%rdi,8), %xmm0
	addsd	%xmm0, %xmm0
	ret
	.cfi_endproc
.LFE2:
	.size	__grid_MOD_twice_cell, .-__grid_MOD_twice_cell
	.globl	__gangway_globals_b79241c944974b43
	.type	__gangway_globals_b79241c944974b43, @function
__gangway_globals_b79241c944974b43:
.LFB3:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	__gangway_locate_b79241c944974b43_0@PLT
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE3:
	.size	__gangway_globals_b79241c944974b43, .-__gangway_globals_b79241c944974b43
	.globl	__grid_MOD_cells
	.bss
	.align 32
	.type	__grid_MOD_cells, @object
	.size	__grid_MOD_cells, 64
__grid_MOD_cells:
	.zero	64
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
	.file	"grid.kernels.c"
	.text
	.type	gw_f_number_cells_18_loop.k1, @function
gw_f_number_cells_18_loop.k1:
.LFB32.k1:
	.cfi_startproc
	movq	%rdx, %r10
	movq	%rcx, %r11
	movq	8(%rsp), %rdi
	movq	24(%rsp), %r8
	movq	32(%rsp), %r9
	testq	%rsi, %rsi
	sete	%al
	cmpq	%rsi, %rcx
	sete	%dl
	orb	%dl, %al
	jne	.L9.k1
	movq	%r10, %rax
	cqto
	idivq	%rcx
	movq	%rsi, %rcx
	imulq	%rax, %rcx
	cmpq	%rdx, %rsi
	cmovle	%rsi, %rdx
	addq	%rdx, %rcx
	cmpq	$127, %rax
	jle	.L3.k1
	andq	$-8, %rcx
.L3.k1:
	addq	$1, %rsi
	sete	%dl
	cmpq	%r11, %rsi
	sete	%al
	orb	%dl, %al
	jne	.L10.k1
	movq	%r10, %rax
	cqto
	idivq	%r11
	movq	%rsi, %r10
	imulq	%rax, %r10
	cmpq	%rdx, %rsi
	cmovg	%rdx, %rsi
	addq	%r10, %rsi
	cmpq	$127, %rax
	jle	.L5.k1
	andq	$-8, %rsi
.L5.k1:
	addl	$1, %esi
	leal	1(%rcx), %eax
	jmp	.L6.k1
.L9.k1:
	testq	%rsi, %rsi
	je	.L8.k1
	movq	%r10, %rcx
	jmp	.L3.k1
.L8.k1:
	movq	%rsi, %rcx
	jmp	.L3.k1
.L10.k1:
	testq	%rsi, %rsi
	je	.L5.k1
	movq	%r10, %rsi
	jmp	.L5.k1
.L7.k1:
	movl	%eax, %ecx
	addl	(%rdi), %ecx
	subl	$1, %ecx
	movslq	%eax, %rdx
	subq	%r9, %rdx
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%ecx, %xmm0
	movsd	%xmm0, (%r8,%rdx,8)
	addl	$1, %eax
.L6.k1:
	cmpl	%esi, %eax
	jl	.L7.k1
	ret
	.cfi_endproc
.LFE32.k1:
	.size	gw_f_number_cells_18_loop.k1, .-gw_f_number_cells_18_loop.k1
	.type	gw_f_number_cells_18_part.k1, @function
gw_f_number_cells_18_part.k1:
.LFB33.k1:
	.cfi_startproc
	movq	%rsi, %rax
	movq	%rdx, %rsi
	movq	8(%rax), %rcx
	movq	(%rax), %rdx
	pushq	56(%rax)
	.cfi_def_cfa_offset 16
	pushq	48(%rax)
	.cfi_def_cfa_offset 24
	pushq	40(%rax)
	.cfi_def_cfa_offset 32
	pushq	32(%rax)
	.cfi_def_cfa_offset 40
	movq	24(%rax), %r9
	movq	16(%rax), %r8
	call	gw_f_number_cells_18_loop.k1
	addq	$32, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE33.k1:
	.size	gw_f_number_cells_18_part.k1, .-gw_f_number_cells_18_part.k1
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0.k1:
	.string	"cells"
	.text
	.type	gw_f_twice_cell_entry.k1, @function
gw_f_twice_cell_entry.k1:
.LFB31.k1:
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	%rdi, %r12
	movl	%esi, %ebx
	movl	$0, %edi
	call	__gangway_globals_b79241c944974b43@PLT
	movl	$1, %edi
	call	__gangway_globals_b79241c944974b43@PLT
	movq	%rax, %rbp
	cmpq	$0, 16(%r12)
	je	.L13.k1
	movl	$0, %ecx
	leaq	.LC0.k1(%rip), %rdx
	movq	%rax, %rsi
	movq	%r12, %rdi
	call	__gangway_global@PLT
	movq	%rax, %rbp
.L13.k1:
	movl	$2, %edi
	call	__gangway_globals_b79241c944974b43@PLT
	movslq	%ebx, %rbx
	subq	%rax, %rbx
	movsd	0(%rbp,%rbx,8), %xmm0
	addsd	%xmm0, %xmm0
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE31.k1:
	.size	gw_f_twice_cell_entry.k1, .-gw_f_twice_cell_entry.k1
	.type	gw_f_number_cells_18.k1, @function
gw_f_number_cells_18.k1:
.LFB34.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$72, %rsp
	.cfi_def_cfa_offset 96
	movq	%rdi, %rbx
	movq	(%rsi), %rax
	movq	(%rax), %rdx
	movq	8(%rsi), %rax
	movq	(%rax), %r10
	movq	16(%rsi), %rax
	movq	(%rax), %r9
	movq	24(%rsi), %r8
	movq	32(%rsi), %rdi
	movq	40(%rsi), %rax
	movq	(%rax), %rsi
	testl	%edx, %edx
	movl	$0, %eax
	cmovns	%edx, %eax
	movslq	%eax, %rcx
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%eax, %xmm0
	mulsd	.LC1.k1(%rip), %xmm0
	movl	4(%rbx), %r11d
	movslq	%r11d, %rax
	pxor	%xmm2, %xmm2
	cvtsi2sdq	80(%rbx), %xmm2
	pxor	%xmm1, %xmm1
	cvtsi2sdl	%r11d, %xmm1
	mulsd	%xmm2, %xmm1
	comisd	%xmm0, %xmm1
	jbe	.L16.k1
	movapd	%xmm2, %xmm1
	addsd	%xmm2, %xmm1
	ucomisd	%xmm0, %xmm1
	ja	.L25.k1
	divsd	%xmm2, %xmm0
	cvttsd2siq	%xmm0, %rax
.L16.k1:
	cmpq	$1, %rax
	jle	.L27.k1
.L18.k1:
	cmpq	%rax, %rcx
	cmovle	%rcx, %rax
	movq	%rax, %rbp
	movq	%rcx, (%rsp)
	movq	%rax, 8(%rsp)
	movq	%r10, 16(%rsp)
	movq	%r9, 24(%rsp)
	movq	%r8, 32(%rsp)
	movq	%rdx, 40(%rsp)
	movq	%rdi, 48(%rsp)
	movq	%rsi, 56(%rsp)
	cmpq	$1, %rax
	je	.L28.k1
.L20.k1:
	cmpq	$1, %rbp
	jg	.L29.k1
.L15.k1:
	addq	$72, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L27.k1:
	.cfi_restore_state
	movl	$1, %eax
	jmp	.L18.k1
.L25.k1:
	movl	$1, %eax
	jmp	.L18.k1
.L28.k1:
	movq	%rsp, %rsi
	movl	$0, %edx
	movq	%rbx, %rdi
	call	gw_f_number_cells_18_part.k1
	jmp	.L20.k1
.L29.k1:
	movq	%rsp, %rdx
	movq	%rbp, %rcx
	leaq	gw_f_number_cells_18_part.k1(%rip), %rsi
	movq	%rbx, %rdi
	call	__gangway_fork@PLT
	jmp	.L15.k1
	.cfi_endproc
.LFE34.k1:
	.size	gw_f_number_cells_18.k1, .-gw_f_number_cells_18.k1
	.weak	__gangway_kernel_b79241c944974b43_0
	.hidden	__gangway_kernel_b79241c944974b43_0
	.type	__gangway_kernel_b79241c944974b43_0, @function
__gangway_kernel_b79241c944974b43_0:
.LFB36.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	gw_f_number_cells_18.k1
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE36.k1:
	.size	__gangway_kernel_b79241c944974b43_0, .-__gangway_kernel_b79241c944974b43_0
	.weak	__gangway_routine___grid_MOD_twice_cell
	.type	__gangway_routine___grid_MOD_twice_cell, @function
__gangway_routine___grid_MOD_twice_cell:
.LFB35.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	gw_f_twice_cell_entry.k1
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE35.k1:
	.size	__gangway_routine___grid_MOD_twice_cell, .-__gangway_routine___grid_MOD_twice_cell
	.type	gw_narrow.k1, @function
gw_narrow.k1:
.LFB37.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	movl	$0, %edi
	call	__gangway_narrow@PLT
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE37.k1:
	.size	gw_narrow.k1, .-gw_narrow.k1
	.section	.init_array.00101,"aw"
	.align 8
	.quad	gw_narrow.k1
	.text
	.type	gw_declare.k1, @function
gw_declare.k1:
.LFB38.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	movl	$-1, %edi
	call	__gangway_globals_b79241c944974b43@PLT
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE38.k1:
	.size	gw_declare.k1, .-gw_declare.k1
	.section	.init_array.00101
	.align 8
	.quad	gw_declare.k1
	.hidden	__gangway_site_b79241c944974b43_2
	.weak	__gangway_site_b79241c944974b43_2
	.section	.rodata.str1.1
.LC2.k1:
	.string	"grid.f90"
.LC3.k1:
	.string	"number_cells"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	__gangway_site_b79241c944974b43_2, @object
	.size	__gangway_site_b79241c944974b43_2, 112
__gangway_site_b79241c944974b43_2:
	.long	2
	.long	0
	.long	0
	.zero	4
	.quad	.LC2.k1
	.quad	.LC3.k1
	.long	18
	.long	21
	.long	17
	.long	2
	.long	6
	.zero	4
	.quad	__compound_literal.3.k1
	.quad	__compound_literal.4.k1
	.quad	__compound_literal.5.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.section	.rodata.str1.1
.LC4.k1:
	.string	"gang vector"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.5.k1, @object
	.size	__compound_literal.5.k1, 40
__compound_literal.5.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC4.k1
	.quad	__gangway_kernel_b79241c944974b43_0
	.section	.rodata
	.align 32
	.type	__compound_literal.4.k1, @object
	.size	__compound_literal.4.k1, 72
__compound_literal.4.k1:
	.long	0
	.long	-1
	.long	8
	.long	0
	.long	-1
	.long	8
	.long	0
	.long	-1
	.long	8
	.long	1
	.long	0
	.long	0
	.long	1
	.long	1
	.long	0
	.long	0
	.long	-1
	.long	8
	.section	.rodata.str1.1
.LC5.k1:
	.string	"first"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.3.k1, @object
	.size	__compound_literal.3.k1, 96
__compound_literal.3.k1:
	.quad	.LC5.k1
	.long	1
	.long	40
	.long	6
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC0.k1
	.long	0
	.long	40
	.long	13
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_b79241c944974b43_1
	.weak	__gangway_site_b79241c944974b43_1
	.align 32
	.type	__gangway_site_b79241c944974b43_1, @object
	.size	__gangway_site_b79241c944974b43_1, 112
__gangway_site_b79241c944974b43_1:
	.long	2
	.long	3
	.long	0
	.zero	4
	.quad	.LC2.k1
	.quad	.LC3.k1
	.long	17
	.long	22
	.long	7
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.1.k1
	.quad	0
	.quad	__compound_literal.2.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.section	.rodata.str1.1
.LC6.k1:
	.string	""
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.2.k1, @object
	.size	__compound_literal.2.k1, 40
__compound_literal.2.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.align 32
	.type	__compound_literal.1.k1, @object
	.size	__compound_literal.1.k1, 48
__compound_literal.1.k1:
	.quad	.LC5.k1
	.long	1
	.long	32
	.long	0
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_b79241c944974b43_0
	.weak	__gangway_site_b79241c944974b43_0
	.section	.rodata.str1.1
.LC7.k1:
	.string	"grid"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_b79241c944974b43_0, @object
	.size	__gangway_site_b79241c944974b43_0, 112
__gangway_site_b79241c944974b43_0:
	.long	2
	.long	8
	.long	0
	.zero	4
	.quad	.LC2.k1
	.quad	.LC7.k1
	.long	6
	.long	6
	.long	0
	.long	0
	.long	0
	.zero	4
	.quad	0
	.quad	0
	.quad	__compound_literal.0.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.align 32
	.type	__compound_literal.0.k1, @object
	.size	__compound_literal.0.k1, 40
__compound_literal.0.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC1.k1:
	.long	2061584302
	.long	1072672276
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
