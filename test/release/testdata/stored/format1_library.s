	.file	"library.c"
	.text
	.type	__gwglobal0, @function
__gwglobal0:
.LFB6:
	.cfi_startproc
	movq	library_offset@GOTPCREL(%rip), %rax
	ret
	.cfi_endproc
.LFE6:
	.size	__gwglobal0, .-__gwglobal0
	.type	__gwglobal1, @function
__gwglobal1:
.LFB7:
	.cfi_startproc
	movl	$8, %eax
	ret
	.cfi_endproc
.LFE7:
	.size	__gwglobal1, .-__gwglobal1
	.type	__gwglobal2, @function
__gwglobal2:
.LFB8:
	.cfi_startproc
	movq	library_offset@GOTPCREL(%rip), %rax
	ret
	.cfi_endproc
.LFE8:
	.size	__gwglobal2, .-__gwglobal2
	.globl	library_shift
	.type	library_shift, @function
library_shift:
.LFB0:
	.cfi_startproc
	movq	library_offset@GOTPCREL(%rip), %rax
	addsd	(%rax), %xmm0
	ret
	.cfi_endproc
.LFE0:
	.size	library_shift, .-library_shift
	.globl	library_set_offset
	.type	library_set_offset, @function
library_set_offset:
.LFB1:
	.cfi_startproc
	subq	$40, %rsp
	.cfi_def_cfa_offset 48
	movq	library_offset@GOTPCREL(%rip), %rax
	movsd	%xmm0, (%rax)
	movq	%rax, (%rsp)
	movq	$0, 8(%rsp)
	movq	$8, 16(%rsp)
	movq	$0, 24(%rsp)
	movq	%rsp, %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_1(%rip), %rdi
	call	__gangway_execute@PLT
	addq	$40, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE1:
	.size	library_set_offset, .-library_set_offset
	.globl	library_fill
	.type	library_fill, @function
library_fill:
.LFB2:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$152, %rsp
	.cfi_def_cfa_offset 176
	movq	%rdi, %rbx
	movq	%rdi, (%rsp)
	movq	$0, 8(%rsp)
	movq	$16, 16(%rsp)
	movq	$0, 24(%rsp)
	movq	$0, 32(%rsp)
	movq	$1, 40(%rsp)
	movq	$16, 48(%rsp)
	movq	8(%rdi), %rax
	movq	%rax, 56(%rsp)
	leaq	8(%rdi), %rax
	movq	%rax, 64(%rsp)
	movq	$8, 72(%rsp)
	movq	$0, 80(%rsp)
	movq	$0, 88(%rsp)
	movslq	(%rdi), %rax
	movq	%rax, 96(%rsp)
	movq	$8, 104(%rsp)
	movq	%rsp, %rbp
	movq	%rbp, %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_2(%rip), %rdi
	call	__gangway_execute@PLT
	movq	%rbx, (%rsp)
	call	__gwglobal2
	movq	%rax, 8(%rsp)
	movq	$3, 16(%rsp)
	movq	%rbx, 24(%rsp)
	movq	$0, 32(%rsp)
	movq	$16, 40(%rsp)
	movq	$0, 48(%rsp)
	movq	$0, 56(%rsp)
	movq	$1, 64(%rsp)
	movq	$16, 72(%rsp)
	call	__gwglobal0
	movq	%rax, 80(%rsp)
	movq	$0, 88(%rsp)
	call	__gwglobal1
	movq	%rax, 96(%rsp)
	movq	$0, 104(%rsp)
	movq	$0, 112(%rsp)
	movq	$0, 120(%rsp)
	movq	$0, 128(%rsp)
	movq	$0, 136(%rsp)
	movq	%rbp, %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_3(%rip), %rdi
	call	__gangway_compute@PLT
	movq	$3, (%rsp)
	movq	%rbp, %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_4(%rip), %rdi
	call	__gangway_execute@PLT
	addq	$152, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE2:
	.size	library_fill, .-library_fill
	.globl	library_fetch
	.type	library_fetch, @function
library_fetch:
.LFB3:
	.cfi_startproc
	subq	$120, %rsp
	.cfi_def_cfa_offset 128
	movq	8(%rdi), %rax
	movq	%rax, (%rsp)
	leaq	8(%rdi), %rax
	movq	%rax, 8(%rsp)
	movq	$8, 16(%rsp)
	movq	$0, 24(%rsp)
	movq	$0, 32(%rsp)
	movslq	(%rdi), %rax
	movq	%rax, 40(%rsp)
	movq	$8, 48(%rsp)
	movq	%rdi, 56(%rsp)
	movq	$0, 64(%rsp)
	movq	$16, 72(%rsp)
	movq	$0, 80(%rsp)
	movq	$0, 88(%rsp)
	movq	$1, 96(%rsp)
	movq	$16, 104(%rsp)
	movq	%rsp, %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_5(%rip), %rdi
	call	__gangway_execute@PLT
	addq	$120, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE3:
	.size	library_fetch, .-library_fetch
	.globl	library_sum
	.type	library_sum, @function
library_sum:
.LFB4:
	.cfi_startproc
	subq	$120, %rsp
	.cfi_def_cfa_offset 128
	movq	$0x000000000, 104(%rsp)
	movl	%esi, 12(%rsp)
	leaq	12(%rsp), %rax
	movq	%rax, 16(%rsp)
	leaq	104(%rsp), %rax
	movq	%rax, 24(%rsp)
	movq	%rdi, 32(%rsp)
	movq	%rax, 40(%rsp)
	movq	$0, 48(%rsp)
	movq	$8, 56(%rsp)
	movq	$0, 64(%rsp)
	movq	%rdi, 72(%rsp)
	movq	$0, 80(%rsp)
	movq	$0, 88(%rsp)
	movq	$0, 96(%rsp)
	leaq	16(%rsp), %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_6(%rip), %rdi
	call	__gangway_compute@PLT
	movsd	104(%rsp), %xmm0
	addq	$120, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE4:
	.size	library_sum, .-library_sum
	.globl	library_copies
	.type	library_copies, @function
library_copies:
.LFB5:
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
	subq	$112, %rsp
	.cfi_def_cfa_offset 144
	movq	%rdi, %rbx
	movq	%rsi, %rbp
	movq	%rdi, 48(%rsp)
	movq	$0, 56(%rsp)
	movq	$8, 64(%rsp)
	movq	$0, 72(%rsp)
	movq	$0, 80(%rsp)
	movq	$1, 88(%rsp)
	movq	$8, 96(%rsp)
	leaq	48(%rsp), %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_7(%rip), %rdi
	call	__gangway_data_begin@PLT
	movq	%rax, 8(%rsp)
	movq	%rbx, 16(%rsp)
	movq	$0, 24(%rsp)
	movq	$0, 32(%rsp)
	movq	$0, 40(%rsp)
	leaq	16(%rsp), %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_8(%rip), %rdi
	call	__gangway_use_device@PLT
	movq	16(%rsp), %r12
	leaq	8(%rsp), %rdi
	call	__gangway_data_end@PLT
	call	acc_get_device_type@PLT
	cmpl	$2, %eax
	jne	.L18
	movl	$104, %eax
.L14:
	movl	%eax, 0(%rbp)
	cmpq	%r12, %rbx
	setne	%al
	movzbl	%al, %eax
	addq	$112, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
.L18:
	.cfi_restore_state
	call	acc_get_device_type@PLT
	cmpl	$16, %eax
	je	.L19
	movl	$103, %eax
	jmp	.L14
.L19:
	movl	$100, %eax
	jmp	.L14
	.cfi_endproc
.LFE5:
	.size	library_copies, .-library_copies
	.type	__gw0_declare, @function
__gw0_declare:
.LFB9:
	.cfi_startproc
	subq	$40, %rsp
	.cfi_def_cfa_offset 48
	movq	library_offset@GOTPCREL(%rip), %rax
	movq	%rax, (%rsp)
	movq	$0, 8(%rsp)
	movq	$8, 16(%rsp)
	movq	$0, 24(%rsp)
	movq	%rsp, %rsi
	leaq	__gangway_site_967a3d697fbe9a9f_0(%rip), %rdi
	call	__gangway_declare@PLT
	addq	$40, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE9:
	.size	__gw0_declare, .-__gw0_declare
	.section	.init_array.00101,"aw"
	.align 8
	.quad	__gw0_declare
	.text
	.globl	__gangway_globals_967a3d697fbe9a9f
	.type	__gangway_globals_967a3d697fbe9a9f, @function
__gangway_globals_967a3d697fbe9a9f:
.LFB10:
	.cfi_startproc
	testl	%edi, %edi
	jne	.L24
	movq	library_offset@GOTPCREL(%rip), %rax
	ret
.L24:
	movl	$0, %eax
	ret
	.cfi_endproc
.LFE10:
	.size	__gangway_globals_967a3d697fbe9a9f, .-__gangway_globals_967a3d697fbe9a9f
	.globl	library_offset
	.bss
	.align 8
	.type	library_offset, @object
	.size	library_offset, 8
library_offset:
	.zero	8
	.hidden	__gangway_site_967a3d697fbe9a9f_0
	.hidden	__gangway_site_967a3d697fbe9a9f_8
	.hidden	__gangway_site_967a3d697fbe9a9f_7
	.hidden	__gangway_site_967a3d697fbe9a9f_6
	.hidden	__gangway_site_967a3d697fbe9a9f_5
	.hidden	__gangway_site_967a3d697fbe9a9f_4
	.hidden	__gangway_site_967a3d697fbe9a9f_3
	.hidden	__gangway_site_967a3d697fbe9a9f_2
	.hidden	__gangway_site_967a3d697fbe9a9f_1
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
	.file	"library.kernels.c"
	.text
	.type	gw_f_library_fill_25_loop.k1, @function
gw_f_library_fill_25_loop.k1:
.LFB23.k1:
	.cfi_startproc
	movq	%rdx, %rdi
	movq	%rcx, %r10
	testq	%rsi, %rsi
	sete	%al
	cmpq	%rsi, %rcx
	sete	%dl
	orb	%dl, %al
	jne	.L9.k1
	movq	%rdi, %rax
	cqto
	idivq	%rcx
	imulq	%rsi, %rax
	cmpq	%rdx, %rsi
	cmovle	%rsi, %rdx
	leaq	(%rax,%rdx), %rcx
.L3.k1:
	addq	$1, %rsi
	sete	%dl
	cmpq	%r10, %rsi
	sete	%al
	orb	%dl, %al
	jne	.L10.k1
	movq	%rdi, %rax
	cqto
	idivq	%r10
	imulq	%rsi, %rax
	cmpq	%rdx, %rsi
	cmovg	%rdx, %rsi
	addq	%rax, %rsi
.L5.k1:
	movl	%ecx, %edx
	jmp	.L6.k1
.L9.k1:
	testq	%rsi, %rsi
	je	.L8.k1
	movq	%rdi, %rcx
	jmp	.L3.k1
.L8.k1:
	movq	%rsi, %rcx
	jmp	.L3.k1
.L10.k1:
	testq	%rsi, %rsi
	je	.L5.k1
	movq	%rdi, %rsi
	jmp	.L5.k1
.L7.k1:
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%edx, %xmm0
	addsd	(%r8), %xmm0
	movslq	%edx, %rax
	salq	$3, %rax
	addq	8(%r9), %rax
	movsd	%xmm0, (%rax)
	addl	$1, %edx
.L6.k1:
	cmpl	%esi, %edx
	jl	.L7.k1
	ret
	.cfi_endproc
.LFE23.k1:
	.size	gw_f_library_fill_25_loop.k1, .-gw_f_library_fill_25_loop.k1
	.type	gw_f_library_fill_25_part.k1, @function
gw_f_library_fill_25_part.k1:
.LFB24.k1:
	.cfi_startproc
	movq	%rsi, %rax
	movq	%rdx, %rsi
	movq	8(%rax), %rcx
	movq	(%rax), %rdx
	movq	24(%rax), %r9
	movq	16(%rax), %r8
	call	gw_f_library_fill_25_loop.k1
	ret
	.cfi_endproc
.LFE24.k1:
	.size	gw_f_library_fill_25_part.k1, .-gw_f_library_fill_25_part.k1
	.type	gw_f_library_sum_40_loop.k1, @function
gw_f_library_sum_40_loop.k1:
.LFB26.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$16, %rsp
	.cfi_def_cfa_offset 40
	movq	%rsi, %rdi
	movq	%rdx, %rsi
	movq	%rcx, %r10
	testq	%rdi, %rdi
	sete	%al
	cmpq	%rdi, %rcx
	sete	%dl
	orb	%dl, %al
	jne	.L38.k1
	movq	%rsi, %rax
	cqto
	idivq	%rcx
	imulq	%rdi, %rax
	cmpq	%rdx, %rdi
	cmovle	%rdi, %rdx
	leaq	(%rax,%rdx), %r11
.L14.k1:
	movq	%rdi, %rcx
	addq	$1, %rcx
	sete	%dl
	cmpq	%r10, %rcx
	sete	%al
	orb	%dl, %al
	jne	.L39.k1
	movq	%rsi, %rax
	cqto
	idivq	%r10
	imulq	%rcx, %rax
	cmpq	%rdx, %rcx
	cmovle	%rcx, %rdx
	leaq	(%rax,%rdx), %rcx
.L16.k1:
	movl	%ecx, %ebx
	cmpl	%r11d, %ecx
	jle	.L35.k1
	movslq	%ecx, %rcx
	movslq	%r11d, %rax
	subq	%rax, %rcx
	leaq	15(%rcx), %rax
	cmovns	%rcx, %rax
	sarq	$4, %rax
	movq	%rax, %r10
	testq	%rax, %rax
	jle	.L40.k1
	movl	$0, %eax
	jmp	.L18.k1
.L38.k1:
	testq	%rdi, %rdi
	je	.L34.k1
	movq	%rsi, %r11
	jmp	.L14.k1
.L34.k1:
	movq	%rdi, %r11
	jmp	.L14.k1
.L39.k1:
	testq	%rcx, %rcx
	je	.L16.k1
	movq	%rsi, %rcx
	jmp	.L16.k1
.L40.k1:
	pxor	%xmm0, %xmm0
	jmp	.L17.k1
.L19.k1:
	movq	$0x000000000, -120(%rsp,%rax,8)
	addq	$1, %rax
.L18.k1:
	cmpq	$15, %rax
	jle	.L19.k1
	movl	$0, %ebp
	jmp	.L20.k1
.L22.k1:
	leal	(%rax,%rsi), %edx
	movslq	%eax, %rcx
	movslq	%edx, %rdx
	movsd	(%r8,%rdx,8), %xmm0
	addsd	-120(%rsp,%rcx,8), %xmm0
	movsd	%xmm0, -120(%rsp,%rcx,8)
	addl	$1, %eax
.L21.k1:
	cmpl	$15, %eax
	jle	.L22.k1
	addq	$1, %rbp
.L20.k1:
	cmpq	%r10, %rbp
	jge	.L41.k1
	movl	%ebp, %esi
	sall	$4, %esi
	addl	%r11d, %esi
	movl	$0, %eax
	jmp	.L21.k1
.L41.k1:
	movl	$0, %eax
	jmp	.L24.k1
.L25.k1:
	movslq	%eax, %rcx
	leal	8(%rax), %edx
	movslq	%edx, %rdx
	movsd	-120(%rsp,%rdx,8), %xmm0
	addsd	-120(%rsp,%rcx,8), %xmm0
	movsd	%xmm0, -120(%rsp,%rcx,8)
	addl	$1, %eax
.L24.k1:
	cmpl	$7, %eax
	jle	.L25.k1
	movl	$0, %eax
	jmp	.L26.k1
.L27.k1:
	movslq	%eax, %rcx
	leal	4(%rax), %edx
	movslq	%edx, %rdx
	movsd	-120(%rsp,%rdx,8), %xmm0
	addsd	-120(%rsp,%rcx,8), %xmm0
	movsd	%xmm0, -120(%rsp,%rcx,8)
	addl	$1, %eax
.L26.k1:
	cmpl	$3, %eax
	jle	.L27.k1
	movl	$0, %eax
	jmp	.L28.k1
.L29.k1:
	movslq	%eax, %rcx
	leal	2(%rax), %edx
	movslq	%edx, %rdx
	movsd	-120(%rsp,%rdx,8), %xmm0
	addsd	-120(%rsp,%rcx,8), %xmm0
	movsd	%xmm0, -120(%rsp,%rcx,8)
	addl	$1, %eax
.L28.k1:
	cmpl	$1, %eax
	jle	.L29.k1
	movl	$0, %eax
.L30.k1:
	testl	%eax, %eax
	jle	.L31.k1
	pxor	%xmm0, %xmm0
	addsd	-120(%rsp), %xmm0
	jmp	.L17.k1
.L31.k1:
	movslq	%eax, %rdx
	addl	$1, %eax
	movslq	%eax, %rcx
	movsd	-120(%rsp,%rcx,8), %xmm0
	addsd	-120(%rsp,%rdx,8), %xmm0
	movsd	%xmm0, -120(%rsp,%rdx,8)
	jmp	.L30.k1
.L35.k1:
	movl	$0, %r10d
	pxor	%xmm0, %xmm0
.L17.k1:
	sall	$4, %r10d
	leal	(%r10,%r11), %eax
	jmp	.L32.k1
.L33.k1:
	movslq	%eax, %rdx
	addsd	(%r8,%rdx,8), %xmm0
	addl	$1, %eax
.L32.k1:
	cmpl	%ebx, %eax
	jl	.L33.k1
	movsd	%xmm0, (%r9,%rdi,8)
	addq	$16, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE26.k1:
	.size	gw_f_library_sum_40_loop.k1, .-gw_f_library_sum_40_loop.k1
	.type	gw_f_library_sum_40_part.k1, @function
gw_f_library_sum_40_part.k1:
.LFB27.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	movq	%rsi, %rax
	movq	%rdx, %rsi
	movq	8(%rax), %rcx
	movq	(%rax), %rdx
	movq	24(%rax), %r9
	movq	16(%rax), %r8
	call	gw_f_library_sum_40_loop.k1
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE27.k1:
	.size	gw_f_library_sum_40_part.k1, .-gw_f_library_sum_40_part.k1
	.type	gw_f_library_fill_25_extent.k1, @function
gw_f_library_fill_25_extent.k1:
.LFB32.k1:
	.cfi_startproc
	movq	(%rdi), %rax
	movq	$0, (%rsi)
	movq	$0, 8(%rsi)
	movl	(%rax), %eax
	testl	%eax, %eax
	jle	.L44.k1
	cltq
	salq	$3, %rax
	testq	%rax, %rax
	jle	.L44.k1
	movq	%rax, 8(%rsi)
.L44.k1:
	ret
	.cfi_endproc
.LFE32.k1:
	.size	gw_f_library_fill_25_extent.k1, .-gw_f_library_fill_25_extent.k1
	.type	gw_f_library_sum_40_extent.k1, @function
gw_f_library_sum_40_extent.k1:
.LFB33.k1:
	.cfi_startproc
	movq	(%rdi), %rax
	movl	(%rax), %eax
	movq	$0, (%rsi)
	movq	$0, 8(%rsi)
	testl	%eax, %eax
	jle	.L46.k1
	cltq
	salq	$3, %rax
	testq	%rax, %rax
	jle	.L46.k1
	movq	%rax, 8(%rsi)
.L46.k1:
	ret
	.cfi_endproc
.LFE33.k1:
	.size	gw_f_library_sum_40_extent.k1, .-gw_f_library_sum_40_extent.k1
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC1.k1:
	.string	"library_offset"
	.text
	.type	gw_f_library_shift_entry.k1, @function
gw_f_library_shift_entry.k1:
.LFB22.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	movq	%rdi, %rbp
	movq	%xmm0, %rbx
	movl	$0, %edi
	call	__gangway_globals_967a3d697fbe9a9f@PLT
	cmpq	$0, 16(%rbp)
	je	.L49.k1
	movl	$0, %ecx
	leaq	.LC1.k1(%rip), %rdx
	movq	%rax, %rsi
	movq	%rbp, %rdi
	call	__gangway_global@PLT
.L49.k1:
	movq	%rbx, %xmm0
	addsd	(%rax), %xmm0
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE22.k1:
	.size	gw_f_library_shift_entry.k1, .-gw_f_library_shift_entry.k1
	.type	gw_f_library_fill_25.k1, @function
gw_f_library_fill_25.k1:
.LFB25.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	subq	$40, %rsp
	.cfi_def_cfa_offset 64
	movq	%rdi, %rbx
	movq	(%rsi), %rcx
	movq	8(%rsi), %rdi
	movl	(%rcx), %eax
	testl	%eax, %eax
	movl	$0, %edx
	cmovs	%edx, %eax
	movslq	%eax, %rdx
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%eax, %xmm0
	mulsd	.LC2.k1(%rip), %xmm0
	movl	4(%rbx), %esi
	movslq	%esi, %rax
	pxor	%xmm2, %xmm2
	cvtsi2sdq	80(%rbx), %xmm2
	pxor	%xmm1, %xmm1
	cvtsi2sdl	%esi, %xmm1
	mulsd	%xmm2, %xmm1
	comisd	%xmm0, %xmm1
	jbe	.L52.k1
	movapd	%xmm2, %xmm1
	addsd	%xmm2, %xmm1
	ucomisd	%xmm0, %xmm1
	ja	.L61.k1
	divsd	%xmm2, %xmm0
	cvttsd2siq	%xmm0, %rax
.L52.k1:
	cmpq	$1, %rax
	jle	.L63.k1
.L54.k1:
	cmpq	%rax, %rdx
	cmovle	%rdx, %rax
	movq	%rax, %rbp
	movq	%rdx, (%rsp)
	movq	%rax, 8(%rsp)
	movq	%rdi, 16(%rsp)
	movq	%rcx, 24(%rsp)
	cmpq	$1, %rax
	je	.L64.k1
.L56.k1:
	cmpq	$1, %rbp
	jg	.L65.k1
.L51.k1:
	addq	$40, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L63.k1:
	.cfi_restore_state
	movl	$1, %eax
	jmp	.L54.k1
.L61.k1:
	movl	$1, %eax
	jmp	.L54.k1
.L64.k1:
	movq	%rsp, %rsi
	movl	$0, %edx
	movq	%rbx, %rdi
	call	gw_f_library_fill_25_part.k1
	jmp	.L56.k1
.L65.k1:
	movq	%rsp, %rdx
	movq	%rbp, %rcx
	leaq	gw_f_library_fill_25_part.k1(%rip), %rsi
	movq	%rbx, %rdi
	call	__gangway_fork@PLT
	jmp	.L51.k1
	.cfi_endproc
.LFE25.k1:
	.size	gw_f_library_fill_25.k1, .-gw_f_library_fill_25.k1
	.weak	__gangway_kernel_967a3d697fbe9a9f_0
	.hidden	__gangway_kernel_967a3d697fbe9a9f_0
	.type	__gangway_kernel_967a3d697fbe9a9f_0, @function
__gangway_kernel_967a3d697fbe9a9f_0:
.LFB30.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	gw_f_library_fill_25.k1
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE30.k1:
	.size	__gangway_kernel_967a3d697fbe9a9f_0, .-__gangway_kernel_967a3d697fbe9a9f_0
	.type	gw_f_library_sum_40.k1, @function
gw_f_library_sum_40.k1:
.LFB28.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-64, %rsp
	subq	$1152, %rsp
	.cfi_offset 15, -24
	.cfi_offset 14, -32
	.cfi_offset 13, -40
	.cfi_offset 12, -48
	.cfi_offset 3, -56
	movq	%rdi, %r13
	movq	(%rsi), %rax
	movl	(%rax), %eax
	movq	8(%rsi), %r15
	movq	16(%rsi), %rcx
	movq	%rcx, 16(%rsp)
	movsd	(%r15), %xmm5
	movsd	%xmm5, 24(%rsp)
	testl	%eax, %eax
	movl	$0, %edx
	cmovs	%edx, %eax
	movslq	%eax, %r14
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%eax, %xmm0
	mulsd	.LC3.k1(%rip), %xmm0
	movl	4(%rdi), %eax
	movslq	%eax, %rbx
	pxor	%xmm2, %xmm2
	cvtsi2sdq	80(%rdi), %xmm2
	pxor	%xmm1, %xmm1
	cvtsi2sdl	%eax, %xmm1
	mulsd	%xmm2, %xmm1
	comisd	%xmm0, %xmm1
	jbe	.L69.k1
	movapd	%xmm2, %xmm1
	addsd	%xmm2, %xmm1
	ucomisd	%xmm0, %xmm1
	ja	.L88.k1
	divsd	%xmm2, %xmm0
	cvttsd2siq	%xmm0, %rbx
.L69.k1:
	cmpq	$1, %rbx
	jle	.L90.k1
.L71.k1:
	cmpq	%rbx, %r14
	cmovle	%r14, %rbx
	leaq	0(,%rbx,8), %rsi
	cmpq	$1024, %rsi
	jg	.L73.k1
	movq	$0, 64(%rsp)
	leaq	128(%rsp), %r12
.L74.k1:
	movq	%r14, 32(%rsp)
	movq	%rbx, 40(%rsp)
	movq	16(%rsp), %rax
	movq	%rax, 48(%rsp)
	movq	%r12, 56(%rsp)
	cmpq	$1, %rbx
	je	.L91.k1
.L75.k1:
	cmpq	$1, %rbx
	jg	.L92.k1
.L76.k1:
	movq	24(%rsp), %r13
	movl	$0, %eax
	jmp	.L77.k1
.L90.k1:
	movl	$1, %ebx
	jmp	.L71.k1
.L88.k1:
	movl	$1, %ebx
	jmp	.L71.k1
.L73.k1:
	movq	%r13, %rdi
	call	__gangway_allocate@PLT
	movq	%rax, %r12
	movq	%rax, 64(%rsp)
	testq	%rax, %rax
	jne	.L74.k1
	leaq	128(%rsp), %r12
	jmp	.L74.k1
.L91.k1:
	leaq	32(%rsp), %rsi
	movl	$0, %edx
	movq	%r13, %rdi
	call	gw_f_library_sum_40_part.k1
	jmp	.L75.k1
.L92.k1:
	leaq	32(%rsp), %rdx
	movq	%rbx, %rcx
	leaq	gw_f_library_sum_40_part.k1(%rip), %rsi
	movq	%r13, %rdi
	call	__gangway_fork@PLT
	jmp	.L76.k1
.L78.k1:
	movq	%r13, %xmm3
	addsd	(%r12,%rax,8), %xmm3
	movq	%xmm3, %r13
	addq	$1, %rax
.L77.k1:
	cmpq	%rbx, %rax
	jl	.L78.k1
	movq	64(%rsp), %rdi
	testq	%rdi, %rdi
	je	.L79.k1
	call	__gangway_release@PLT
.L79.k1:
	movq	%r13, %xmm6
	movsd	24(%rsp), %xmm4
	ucomisd	%xmm4, %xmm6
	jp	.L80.k1
	jne	.L80.k1
	movmskpd	%xmm6, %edx
	andl	$1, %edx
	movmskpd	%xmm4, %eax
	andl	$1, %eax
	cmpb	%al, %dl
	je	.L68.k1
.L80.k1:
	movq	%r13, (%r15)
.L68.k1:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	.cfi_def_cfa 7, 8
	ret
	.cfi_endproc
.LFE28.k1:
	.size	gw_f_library_sum_40.k1, .-gw_f_library_sum_40.k1
	.weak	__gangway_kernel_967a3d697fbe9a9f_1
	.hidden	__gangway_kernel_967a3d697fbe9a9f_1
	.type	__gangway_kernel_967a3d697fbe9a9f_1, @function
__gangway_kernel_967a3d697fbe9a9f_1:
.LFB31.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	gw_f_library_sum_40.k1
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE31.k1:
	.size	__gangway_kernel_967a3d697fbe9a9f_1, .-__gangway_kernel_967a3d697fbe9a9f_1
	.weak	__gangway_routine_library_shift
	.type	__gangway_routine_library_shift, @function
__gangway_routine_library_shift:
.LFB29.k1:
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	call	gw_f_library_shift_entry.k1
	addq	$8, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE29.k1:
	.size	__gangway_routine_library_shift, .-__gangway_routine_library_shift
	.hidden	__gangway_site_967a3d697fbe9a9f_8
	.weak	__gangway_site_967a3d697fbe9a9f_8
	.section	.rodata.str1.1
.LC4.k1:
	.string	"library.c"
.LC5.k1:
	.string	"library_copies"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_8, @object
	.size	__gangway_site_967a3d697fbe9a9f_8, 104
__gangway_site_967a3d697fbe9a9f_8:
	.long	1
	.long	7
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC5.k1
	.long	51
	.long	52
	.long	4
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.17.k1
	.quad	0
	.quad	__compound_literal.18.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.section	.rodata.str1.1
.LC6.k1:
	.string	""
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.18.k1, @object
	.size	__compound_literal.18.k1, 40
__compound_literal.18.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.section	.rodata.str1.1
.LC7.k1:
	.string	"x"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.17.k1, @object
	.size	__compound_literal.17.k1, 48
__compound_literal.17.k1:
	.quad	.LC7.k1
	.long	11
	.long	16
	.long	0
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_967a3d697fbe9a9f_7
	.weak	__gangway_site_967a3d697fbe9a9f_7
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_7, @object
	.size	__gangway_site_967a3d697fbe9a9f_7, 104
__gangway_site_967a3d697fbe9a9f_7:
	.long	1
	.long	3
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC5.k1
	.long	50
	.long	52
	.long	7
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.15.k1
	.quad	0
	.quad	__compound_literal.16.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.align 32
	.type	__compound_literal.16.k1, @object
	.size	__compound_literal.16.k1, 40
__compound_literal.16.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.section	.rodata.str1.1
.LC8.k1:
	.string	"x[0:1]"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.15.k1, @object
	.size	__compound_literal.15.k1, 48
__compound_literal.15.k1:
	.quad	.LC8.k1
	.long	1
	.long	0
	.long	0
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_967a3d697fbe9a9f_6
	.weak	__gangway_site_967a3d697fbe9a9f_6
	.section	.rodata.str1.1
.LC9.k1:
	.string	"library_sum"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_6, @object
	.size	__gangway_site_967a3d697fbe9a9f_6, 104
__gangway_site_967a3d697fbe9a9f_6:
	.long	1
	.long	2
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC9.k1
	.long	40
	.long	42
	.long	11
	.long	2
	.long	3
	.zero	4
	.quad	__compound_literal.12.k1
	.quad	__compound_literal.13.k1
	.quad	__compound_literal.14.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.section	.rodata.str1.1
.LC10.k1:
	.string	"gang vector"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.14.k1, @object
	.size	__compound_literal.14.k1, 40
__compound_literal.14.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC10.k1
	.quad	__gangway_kernel_967a3d697fbe9a9f_1
	.section	.rodata
	.align 32
	.type	__compound_literal.13.k1, @object
	.size	__compound_literal.13.k1, 36
__compound_literal.13.k1:
	.long	0
	.long	-1
	.long	4
	.long	1
	.long	0
	.long	0
	.long	1
	.long	1
	.long	0
	.section	.rodata.str1.1
.LC11.k1:
	.string	"sum"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.12.k1, @object
	.size	__compound_literal.12.k1, 96
__compound_literal.12.k1:
	.quad	.LC11.k1
	.long	0
	.long	8
	.long	3
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC7.k1
	.long	1
	.long	24
	.long	7
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	gw_f_library_sum_40_extent.k1
	.hidden	__gangway_site_967a3d697fbe9a9f_5
	.weak	__gangway_site_967a3d697fbe9a9f_5
	.section	.rodata.str1.1
.LC12.k1:
	.string	"library_fetch"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_5, @object
	.size	__gangway_site_967a3d697fbe9a9f_5, 104
__gangway_site_967a3d697fbe9a9f_5:
	.long	1
	.long	5
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC12.k1
	.long	33
	.long	33
	.long	14
	.long	2
	.long	0
	.zero	4
	.quad	__compound_literal.10.k1
	.quad	0
	.quad	__compound_literal.11.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.align 32
	.type	__compound_literal.11.k1, @object
	.size	__compound_literal.11.k1, 40
__compound_literal.11.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.section	.rodata.str1.1
.LC13.k1:
	.string	"v->values[0:v->n]"
.LC14.k1:
	.string	"v[0:1]"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.10.k1, @object
	.size	__compound_literal.10.k1, 96
__compound_literal.10.k1:
	.quad	.LC13.k1
	.long	2
	.long	0
	.long	0
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC14.k1
	.long	6
	.long	0
	.long	7
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_967a3d697fbe9a9f_4
	.weak	__gangway_site_967a3d697fbe9a9f_4
	.section	.rodata.str1.1
.LC15.k1:
	.string	"library_fill"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_4, @object
	.size	__gangway_site_967a3d697fbe9a9f_4, 104
__gangway_site_967a3d697fbe9a9f_4:
	.long	1
	.long	9
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC15.k1
	.long	28
	.long	28
	.long	1
	.long	0
	.long	0
	.zero	4
	.quad	0
	.quad	0
	.quad	__compound_literal.9.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.align 32
	.type	__compound_literal.9.k1, @object
	.size	__compound_literal.9.k1, 40
__compound_literal.9.k1:
	.long	0
	.long	-1
	.long	0
	.long	1
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.hidden	__gangway_site_967a3d697fbe9a9f_3
	.weak	__gangway_site_967a3d697fbe9a9f_3
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_3, @object
	.size	__gangway_site_967a3d697fbe9a9f_3, 104
__gangway_site_967a3d697fbe9a9f_3:
	.long	1
	.long	0
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC15.k1
	.long	25
	.long	27
	.long	18
	.long	3
	.long	2
	.zero	4
	.quad	__compound_literal.6.k1
	.quad	__compound_literal.7.k1
	.quad	__compound_literal.8.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.align 32
	.type	__compound_literal.8.k1, @object
	.size	__compound_literal.8.k1, 40
__compound_literal.8.k1:
	.long	0
	.long	2
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC10.k1
	.quad	__gangway_kernel_967a3d697fbe9a9f_0
	.section	.rodata
	.align 16
	.type	__compound_literal.7.k1, @object
	.size	__compound_literal.7.k1, 24
__compound_literal.7.k1:
	.long	1
	.long	0
	.long	0
	.long	1
	.long	1
	.long	0
	.section	.rodata.str1.1
.LC16.k1:
	.string	"v->values"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.6.k1, @object
	.size	__compound_literal.6.k1, 144
__compound_literal.6.k1:
	.quad	.LC14.k1
	.long	5
	.long	0
	.long	3
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC1.k1
	.long	1
	.long	8
	.long	10
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC16.k1
	.long	0
	.long	24
	.long	14
	.long	0
	.long	0
	.long	0
	.quad	8
	.quad	gw_f_library_fill_25_extent.k1
	.hidden	__gangway_site_967a3d697fbe9a9f_2
	.weak	__gangway_site_967a3d697fbe9a9f_2
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_2, @object
	.size	__gangway_site_967a3d697fbe9a9f_2, 104
__gangway_site_967a3d697fbe9a9f_2:
	.long	1
	.long	4
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC15.k1
	.long	24
	.long	24
	.long	14
	.long	2
	.long	0
	.zero	4
	.quad	__compound_literal.4.k1
	.quad	0
	.quad	__compound_literal.5.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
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
	.quad	.LC6.k1
	.quad	0
	.align 32
	.type	__compound_literal.4.k1, @object
	.size	__compound_literal.4.k1, 96
__compound_literal.4.k1:
	.quad	.LC14.k1
	.long	1
	.long	0
	.long	0
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC13.k1
	.long	3
	.long	0
	.long	7
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_967a3d697fbe9a9f_1
	.weak	__gangway_site_967a3d697fbe9a9f_1
	.section	.rodata.str1.1
.LC17.k1:
	.string	"library_set_offset"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_1, @object
	.size	__gangway_site_967a3d697fbe9a9f_1, 104
__gangway_site_967a3d697fbe9a9f_1:
	.long	1
	.long	6
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC17.k1
	.long	18
	.long	18
	.long	4
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.2.k1
	.quad	0
	.quad	__compound_literal.3.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.align 32
	.type	__compound_literal.3.k1, @object
	.size	__compound_literal.3.k1, 40
__compound_literal.3.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.align 32
	.type	__compound_literal.2.k1, @object
	.size	__compound_literal.2.k1, 48
__compound_literal.2.k1:
	.quad	.LC1.k1
	.long	10
	.long	0
	.long	0
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_967a3d697fbe9a9f_0
	.weak	__gangway_site_967a3d697fbe9a9f_0
	.align 32
	.type	__gangway_site_967a3d697fbe9a9f_0, @object
	.size	__gangway_site_967a3d697fbe9a9f_0, 104
__gangway_site_967a3d697fbe9a9f_0:
	.long	1
	.long	8
	.long	0
	.zero	4
	.quad	.LC4.k1
	.quad	.LC6.k1
	.long	10
	.long	10
	.long	4
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.0.k1
	.quad	0
	.quad	__compound_literal.1.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.align 32
	.type	__compound_literal.1.k1, @object
	.size	__compound_literal.1.k1, 40
__compound_literal.1.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC6.k1
	.quad	0
	.align 32
	.type	__compound_literal.0.k1, @object
	.size	__compound_literal.0.k1, 48
__compound_literal.0.k1:
	.quad	.LC1.k1
	.long	3
	.long	0
	.long	0
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC2.k1:
	.long	0
	.long	1075052544
	.align 8
.LC3.k1:
	.long	0
	.long	1074266112
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
