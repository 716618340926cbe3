	.file	"library.c"
	.text
	.p2align 4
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
	.p2align 4
	.globl	library_set_offset
	.type	library_set_offset, @function
library_set_offset:
.LFB1:
	.cfi_startproc
	subq	$40, %rsp
	.cfi_def_cfa_offset 48
	movq	library_offset@GOTPCREL(%rip), %rax
	leaq	__gangway_site_c2ac7efd8df24a7f_1(%rip), %rdi
	movq	$0, 8(%rsp)
	movq	%rsp, %rsi
	movq	%rax, (%rsp)
	movq	$8, 16(%rsp)
	movq	$0, 24(%rsp)
	movsd	%xmm0, (%rax)
	call	__gangway_execute@PLT
	addq	$40, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE1:
	.size	library_set_offset, .-library_set_offset
	.p2align 4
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
	movq	%rdi, %rbx
	subq	$152, %rsp
	.cfi_def_cfa_offset 176
	movq	8(%rdi), %rax
	movq	%rsp, %rbp
	movq	%rdi, (%rsp)
	movq	%rax, 56(%rsp)
	leaq	8(%rdi), %rax
	movq	%rbp, %rsi
	movq	%rax, 64(%rsp)
	movslq	(%rdi), %rax
	leaq	__gangway_site_c2ac7efd8df24a7f_2(%rip), %rdi
	movq	$0, 8(%rsp)
	movq	%rax, 96(%rsp)
	movq	$16, 16(%rsp)
	movq	$0, 24(%rsp)
	movq	$0, 32(%rsp)
	movq	$1, 40(%rsp)
	movq	$16, 48(%rsp)
	movq	$8, 72(%rsp)
	movq	$0, 80(%rsp)
	movq	$0, 88(%rsp)
	movq	$8, 104(%rsp)
	call	__gangway_execute@PLT
	movq	library_offset@GOTPCREL(%rip), %rax
	movq	%rbp, %rsi
	movq	%rbx, (%rsp)
	leaq	__gangway_site_c2ac7efd8df24a7f_3(%rip), %rdi
	movq	%rbx, 24(%rsp)
	movq	%rax, 8(%rsp)
	movq	%rax, 80(%rsp)
	movq	$3, 16(%rsp)
	movq	$0, 32(%rsp)
	movq	$16, 40(%rsp)
	movq	$0, 48(%rsp)
	movq	$0, 56(%rsp)
	movq	$1, 64(%rsp)
	movq	$16, 72(%rsp)
	movq	$0, 88(%rsp)
	movq	$8, 96(%rsp)
	movq	$0, 104(%rsp)
	movq	$0, 112(%rsp)
	movq	$0, 120(%rsp)
	movq	$0, 128(%rsp)
	movq	$0, 136(%rsp)
	call	__gangway_compute@PLT
	movq	%rbp, %rsi
	leaq	__gangway_site_c2ac7efd8df24a7f_4(%rip), %rdi
	movq	$3, (%rsp)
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
	.p2align 4
	.globl	library_fetch
	.type	library_fetch, @function
library_fetch:
.LFB3:
	.cfi_startproc
	subq	$120, %rsp
	.cfi_def_cfa_offset 128
	leaq	8(%rdi), %rax
	movq	8(%rdi), %xmm0
	movq	%rax, %xmm1
	movslq	(%rdi), %rax
	movq	%rsp, %rsi
	movq	%rdi, 56(%rsp)
	punpcklqdq	%xmm1, %xmm0
	leaq	__gangway_site_c2ac7efd8df24a7f_5(%rip), %rdi
	movq	$0, 32(%rsp)
	movaps	%xmm0, (%rsp)
	movdqa	.LC0(%rip), %xmm0
	movq	%rax, 40(%rsp)
	movq	$8, 48(%rsp)
	movq	$0, 64(%rsp)
	movq	$16, 72(%rsp)
	movq	$0, 80(%rsp)
	movq	$0, 88(%rsp)
	movq	$1, 96(%rsp)
	movq	$16, 104(%rsp)
	movaps	%xmm0, 16(%rsp)
	call	__gangway_execute@PLT
	addq	$120, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE3:
	.size	library_fetch, .-library_fetch
	.p2align 4
	.globl	library_sum
	.type	library_sum, @function
library_sum:
.LFB4:
	.cfi_startproc
	subq	$120, %rsp
	.cfi_def_cfa_offset 128
	leaq	8(%rsp), %rax
	movl	%esi, 4(%rsp)
	leaq	16(%rsp), %rsi
	movq	%rax, %xmm1
	leaq	4(%rsp), %rax
	movq	%rdi, 72(%rsp)
	movq	$0x000000000, 8(%rsp)
	movq	%rax, %xmm0
	movq	$0, 64(%rsp)
	punpcklqdq	%xmm1, %xmm0
	movaps	%xmm0, 16(%rsp)
	movq	%rdi, %xmm0
	leaq	__gangway_site_c2ac7efd8df24a7f_6(%rip), %rdi
	movq	$0, 80(%rsp)
	punpcklqdq	%xmm1, %xmm0
	movaps	%xmm0, 32(%rsp)
	movdqa	.LC2(%rip), %xmm0
	movq	$0, 88(%rsp)
	movaps	%xmm0, 48(%rsp)
	movq	$0, 96(%rsp)
	call	__gangway_compute@PLT
	movsd	8(%rsp), %xmm0
	addq	$120, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE4:
	.size	library_sum, .-library_sum
	.p2align 4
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
	movq	%rsi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	movq	%rdi, %rbx
	subq	$112, %rsp
	.cfi_def_cfa_offset 144
	movq	%rdi, 48(%rsp)
	leaq	48(%rsp), %rsi
	leaq	__gangway_site_c2ac7efd8df24a7f_7(%rip), %rdi
	movq	$0, 56(%rsp)
	movq	$8, 64(%rsp)
	movq	$0, 72(%rsp)
	movq	$0, 80(%rsp)
	movq	$1, 88(%rsp)
	movq	$8, 96(%rsp)
	call	__gangway_data_begin@PLT
	leaq	16(%rsp), %rsi
	movq	%rbx, 16(%rsp)
	leaq	__gangway_site_c2ac7efd8df24a7f_8(%rip), %rdi
	movq	%rax, 8(%rsp)
	movq	$0, 24(%rsp)
	movq	$0, 32(%rsp)
	movq	$0, 40(%rsp)
	call	__gangway_use_device@PLT
	leaq	8(%rsp), %rdi
	movq	16(%rsp), %r12
	call	__gangway_data_end@PLT
	call	acc_get_device_type@PLT
	movl	%eax, %edx
	movl	$104, %eax
	cmpl	$2, %edx
	je	.L12
	call	acc_get_device_type@PLT
	cmpl	$16, %eax
	setne	%al
	movzbl	%al, %eax
	leal	100(%rax,%rax,2), %eax
.L12:
	movl	%eax, 0(%rbp)
	xorl	%eax, %eax
	cmpq	%r12, %rbx
	setne	%al
	addq	$112, %rsp
	.cfi_def_cfa_offset 32
	popq	%rbx
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE5:
	.size	library_copies, .-library_copies
	.section	.text.startup,"ax",@progbits
	.p2align 4
	.type	__gw0_declare, @function
__gw0_declare:
.LFB9:
	.cfi_startproc
	subq	$40, %rsp
	.cfi_def_cfa_offset 48
	movq	library_offset@GOTPCREL(%rip), %rax
	leaq	__gangway_site_c2ac7efd8df24a7f_0(%rip), %rdi
	movq	$0, 8(%rsp)
	movq	%rsp, %rsi
	movq	%rax, (%rsp)
	movq	$8, 16(%rsp)
	movq	$0, 24(%rsp)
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
	.p2align 4
	.globl	__gangway_globals_c2ac7efd8df24a7f
	.type	__gangway_globals_c2ac7efd8df24a7f, @function
__gangway_globals_c2ac7efd8df24a7f:
.LFB10:
	.cfi_startproc
	xorl	%eax, %eax
	testl	%edi, %edi
	jne	.L20
	movq	library_offset@GOTPCREL(%rip), %rax
.L20:
	ret
	.cfi_endproc
.LFE10:
	.size	__gangway_globals_c2ac7efd8df24a7f, .-__gangway_globals_c2ac7efd8df24a7f
	.globl	library_offset
	.bss
	.align 8
	.type	library_offset, @object
	.size	library_offset, 8
library_offset:
	.zero	8
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.quad	8
	.quad	0
	.align 16
.LC2:
	.quad	0
	.quad	8
	.hidden	__gangway_site_c2ac7efd8df24a7f_0
	.hidden	__gangway_site_c2ac7efd8df24a7f_8
	.hidden	__gangway_site_c2ac7efd8df24a7f_7
	.hidden	__gangway_site_c2ac7efd8df24a7f_6
	.hidden	__gangway_site_c2ac7efd8df24a7f_5
	.hidden	__gangway_site_c2ac7efd8df24a7f_4
	.hidden	__gangway_site_c2ac7efd8df24a7f_3
	.hidden	__gangway_site_c2ac7efd8df24a7f_2
	.hidden	__gangway_site_c2ac7efd8df24a7f_1
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
	.file	"library.kernels.c"
	.text
	.p2align 4
	.type	gw_f_library_fill_25_extent.k1, @function
gw_f_library_fill_25_extent.k1:
.LFB41.k1:
	.cfi_startproc
	movq	(%rdi), %rax
	pxor	%xmm0, %xmm0
	movups	%xmm0, (%rsi)
	movslq	(%rax), %rax
	testl	%eax, %eax
	jle	.L1.k1
	salq	$3, %rax
	movq	%rax, 8(%rsi)
.L1.k1:
	ret
	.cfi_endproc
.LFE41.k1:
	.size	gw_f_library_fill_25_extent.k1, .-gw_f_library_fill_25_extent.k1
	.p2align 4
	.type	gw_f_library_sum_40_extent.k1, @function
gw_f_library_sum_40_extent.k1:
.LFB43.k1:
	.cfi_startproc
	movq	(%rdi), %rax
	movslq	(%rax), %rax
	movq	$0, (%rsi)
	movq	%rax, %rdx
	salq	$3, %rax
	testl	%edx, %edx
	movl	$0, %edx
	cmovle	%rdx, %rax
	movq	%rax, 8(%rsi)
	ret
	.cfi_endproc
.LFE43.k1:
	.size	gw_f_library_sum_40_extent.k1, .-gw_f_library_sum_40_extent.k1
	.p2align 4
	.type	gw_f_library_fill_25_launcher.k1, @function
gw_f_library_fill_25_launcher.k1:
.LFB40.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pxor	%xmm0, %xmm0
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	movq	%rdi, %rbx
	subq	$280, %rsp
	.cfi_def_cfa_offset 304
	movdqu	(%rsi), %xmm1
	movaps	%xmm0, 224(%rsp)
	leaq	144(%rsp), %rbp
	movaps	%xmm0, 240(%rsp)
	movq	%rbp, %rsi
	movaps	%xmm0, 256(%rsp)
	movdqa	.LC0.k1(%rip), %xmm0
	movaps	%xmm1, (%rsp)
	movaps	%xmm0, 144(%rsp)
	movdqa	.LC1.k1(%rip), %xmm0
	movaps	%xmm0, 160(%rsp)
	pxor	%xmm0, %xmm0
	movaps	%xmm0, 176(%rsp)
	movaps	%xmm0, 192(%rsp)
	movaps	%xmm0, 208(%rsp)
	call	__gangway_shape@PLT
	movdqa	(%rsp), %xmm1
	movq	%rbp, %rdx
	movq	%rbx, %rdi
	movdqa	144(%rsp), %xmm2
	leaq	16(%rsp), %rsi
	movdqa	160(%rsp), %xmm3
	movl	$64, %ecx
	movdqa	192(%rsp), %xmm5
	movdqa	176(%rsp), %xmm4
	movaps	%xmm1, 192(%rsp)
	movdqa	208(%rsp), %xmm6
	movaps	%xmm2, 16(%rsp)
	movdqa	224(%rsp), %xmm7
	movdqa	240(%rsp), %xmm2
	movaps	%xmm3, 32(%rsp)
	movdqa	256(%rsp), %xmm3
	movaps	%xmm4, 48(%rsp)
	movaps	%xmm5, 64(%rsp)
	movaps	%xmm6, 80(%rsp)
	movaps	%xmm7, 96(%rsp)
	movaps	%xmm2, 112(%rsp)
	movaps	%xmm3, 128(%rsp)
	call	__gangway_launch@PLT
	addq	$280, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE40.k1:
	.size	gw_f_library_fill_25_launcher.k1, .-gw_f_library_fill_25_launcher.k1
	.p2align 4
	.type	gw_f_library_sum_40_launcher.k1, @function
gw_f_library_sum_40_launcher.k1:
.LFB42.k1:
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	pxor	%xmm0, %xmm0
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	movq	%rdi, %rbp
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	subq	$280, %rsp
	.cfi_def_cfa_offset 336
	movq	(%rsi), %rax
	movq	16(%rsi), %rcx
	leaq	144(%rsp), %r14
	movq	8(%rsi), %r15
	movslq	(%rax), %r12
	xorl	%eax, %eax
	movq	%r14, %rsi
	movaps	%xmm0, 224(%rsp)
	movaps	%xmm0, 240(%rsp)
	testl	%r12d, %r12d
	movaps	%xmm0, 256(%rsp)
	cmovs	%rax, %r12
	movq	%rcx, 8(%rsp)
	movq	$1, 144(%rsp)
	movq	%r12, 152(%rsp)
	movq	$1, 160(%rsp)
	movq	$1, 168(%rsp)
	movq	$0, 176(%rsp)
	movq	$0, 184(%rsp)
	movq	$0, 192(%rsp)
	movq	$0, 200(%rsp)
	movq	$0, 208(%rsp)
	movq	$8, 216(%rsp)
	call	__gangway_shape@PLT
	movq	224(%rsp), %rbx
	xorl	%esi, %esi
	movq	%rbp, %rdi
	movdqa	224(%rsp), %xmm6
	movq	240(%rsp), %rax
	movdqa	144(%rsp), %xmm1
	movdqa	160(%rsp), %xmm2
	movdqa	176(%rsp), %xmm3
	movaps	%xmm6, 96(%rsp)
	imulq	104(%rsp), %rbx
	movdqa	192(%rsp), %xmm4
	movaps	%xmm1, 16(%rsp)
	movdqa	208(%rsp), %xmm5
	movdqa	240(%rsp), %xmm7
	movaps	%xmm2, 32(%rsp)
	movdqa	256(%rsp), %xmm1
	imulq	%rax, %rbx
	movaps	%xmm3, 48(%rsp)
	movaps	%xmm4, 64(%rsp)
	movaps	%xmm5, 80(%rsp)
	leaq	0(,%rbx,8), %rdx
	movaps	%xmm7, 112(%rsp)
	movaps	%xmm1, 128(%rsp)
	call	__gangway_scratch@PLT
	movq	8(%rsp), %rcx
	movq	%r14, %rdx
	movq	%rbp, %rdi
	movq	%r12, 192(%rsp)
	leaq	16(%rsp), %r12
	movq	%rax, %r13
	movq	%rcx, 200(%rsp)
	movq	%r12, %rsi
	movl	$72, %ecx
	movq	%rax, 208(%rsp)
	call	__gangway_launch@PLT
	pxor	%xmm0, %xmm0
	xorl	%eax, %eax
	testq	%rbx, %rbx
	cmovns	%rbx, %rax
	movq	%r14, %rsi
	movq	%rbp, %rdi
	movaps	%xmm0, 224(%rsp)
	movaps	%xmm0, 240(%rsp)
	movaps	%xmm0, 256(%rsp)
	movdqa	.LC4.k1(%rip), %xmm0
	movq	%rax, 160(%rsp)
	movaps	%xmm0, 144(%rsp)
	movq	$1, 168(%rsp)
	movq	$1, 176(%rsp)
	movq	$0, 184(%rsp)
	movq	$0, 192(%rsp)
	movq	$0, 200(%rsp)
	movq	$0, 208(%rsp)
	movq	$0, 216(%rsp)
	call	__gangway_shape@PLT
	movq	%r14, %rdx
	movq	%r12, %rsi
	movq	%rbp, %rdi
	movdqa	144(%rsp), %xmm2
	movl	$72, %ecx
	movdqa	192(%rsp), %xmm5
	movq	%r15, 192(%rsp)
	movdqa	208(%rsp), %xmm6
	movdqa	160(%rsp), %xmm3
	movq	%rbx, 200(%rsp)
	movdqa	176(%rsp), %xmm4
	movaps	%xmm2, 16(%rsp)
	movdqa	224(%rsp), %xmm7
	movdqa	240(%rsp), %xmm1
	movq	%r13, 208(%rsp)
	movdqa	256(%rsp), %xmm2
	movaps	%xmm3, 32(%rsp)
	movaps	%xmm4, 48(%rsp)
	movaps	%xmm5, 64(%rsp)
	movaps	%xmm6, 80(%rsp)
	movaps	%xmm7, 96(%rsp)
	movaps	%xmm1, 112(%rsp)
	movaps	%xmm2, 128(%rsp)
	call	__gangway_launch@PLT
	addq	$280, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE42.k1:
	.size	gw_f_library_sum_40_launcher.k1, .-gw_f_library_sum_40_launcher.k1
	.p2align 4
	.type	gw_f_library_sum_40_part.k1, @function
gw_f_library_sum_40_part.k1:
.LFB35.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	movq	%rdx, %rdi
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	movq	32(%rsi), %r9
	movq	24(%rsi), %r8
	movq	8(%rsi), %r10
	movq	(%rsi), %r11
	testq	%rdx, %rdx
	je	.L37.k1
	cmpq	%rdx, %r10
	je	.L42.k1
	movq	%r11, %rax
	movq	%rdi, %rbp
	movq	%rdi, %rbx
	cqto
	idivq	%r10
	imulq	%rax, %rbp
	movq	%rdx, %rcx
	cmpq	%rdx, %rdi
	cmovle	%rdi, %rcx
	addq	%rbp, %rcx
	addq	$1, %rbx
	sete	%sil
	cmpq	%rbx, %r10
	sete	%r10b
	orl	%r10d, %esi
	cmpq	$127, %rax
	jg	.L43.k1
	testb	%sil, %sil
	jne	.L18.k1
	cmpq	%rbx, %rdx
	cmovg	%rbx, %rdx
	addq	%rax, %rbp
	leal	(%rdx,%rbp), %esi
.L16.k1:
	cmpl	%ecx, %esi
	jle	.L30.k1
.L44.k1:
	subl	%ecx, %esi
	cmpl	$1, %esi
	je	.L31.k1
	movl	%esi, %edx
	movslq	%ecx, %rax
	pxor	%xmm0, %xmm0
	shrl	%edx
	leaq	(%r8,%rax,8), %rax
	salq	$4, %rdx
	addq	%rax, %rdx
	.p2align 4,,10
	.p2align 3
.L23.k1:
	addsd	(%rax), %xmm0
	addq	$16, %rax
	addsd	-8(%rax), %xmm0
	cmpq	%rax, %rdx
	jne	.L23.k1
	testb	$1, %sil
	je	.L21.k1
	andl	$-2, %esi
	addl	%esi, %ecx
.L22.k1:
	movslq	%ecx, %rcx
	addsd	(%r8,%rcx,8), %xmm0
.L21.k1:
	movsd	%xmm0, (%r9,%rdi,8)
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L43.k1:
	.cfi_restore_state
	andq	$-8, %rcx
	testb	%sil, %sil
	jne	.L18.k1
	cmpq	%rbx, %rdx
	cmovle	%rdx, %rbx
	addq	%rax, %rbp
	movq	%rbx, %rsi
	addq	%rbp, %rsi
.L20.k1:
	andl	$-8, %esi
	cmpl	%ecx, %esi
	jg	.L44.k1
.L30.k1:
	pxor	%xmm0, %xmm0
	movsd	%xmm0, (%r9,%rdi,8)
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L28.k1:
	.cfi_restore_state
	movq	%r11, %rcx
.L18.k1:
	xorl	%esi, %esi
	testq	%rbx, %rbx
	cmovne	%r11d, %esi
	jmp	.L16.k1
	.p2align 4,,10
	.p2align 3
.L42.k1:
	testq	%rdx, %rdx
	je	.L37.k1
	leaq	1(%rdx), %rbx
	cmpq	$-1, %rdx
	je	.L28.k1
	cmpq	%rbx, %r10
	je	.L28.k1
	movl	%r11d, %ecx
.L15.k1:
	movq	%r11, %rax
	cqto
	idivq	%r10
	movq	%rax, %rsi
	imulq	%rbx, %rsi
	cmpq	%rbx, %rdx
	cmovg	%rbx, %rdx
	addq	%rdx, %rsi
	cmpq	$127, %rax
	jle	.L16.k1
	jmp	.L20.k1
	.p2align 4,,10
	.p2align 3
.L37.k1:
	xorl	%ecx, %ecx
	movl	$1, %ebx
	movl	%r11d, %esi
	cmpq	$1, %r10
	jne	.L15.k1
	jmp	.L16.k1
.L31.k1:
	pxor	%xmm0, %xmm0
	jmp	.L22.k1
	.cfi_endproc
.LFE35.k1:
	.size	gw_f_library_sum_40_part.k1, .-gw_f_library_sum_40_part.k1
	.p2align 4
	.type	gw_f_library_sum_40.k1, @function
gw_f_library_sum_40.k1:
.LFB36.k1:
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pxor	%xmm1, %xmm1
	movq	%rsp, %rbp
	.cfi_def_cfa_register 6
	pushq	%r15
	pushq	%r14
	.cfi_offset 15, -24
	.cfi_offset 14, -32
	movq	%rdi, %r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-64, %rsp
	subq	$1216, %rsp
	.cfi_offset 13, -40
	.cfi_offset 12, -48
	.cfi_offset 3, -56
	movq	(%rsi), %rax
	movq	8(%rsi), %r12
	movq	16(%rsi), %rdx
	movsd	(%r12), %xmm4
	movl	(%rax), %ebx
	movsd	%xmm4, 72(%rsp)
	testl	%ebx, %ebx
	jle	.L46.k1
	pxor	%xmm1, %xmm1
	cvtsi2sdl	%ebx, %xmm1
	mulsd	.LC6.k1(%rip), %xmm1
.L46.k1:
	movl	4(%r14), %eax
	pxor	%xmm0, %xmm0
	xorl	%r15d, %r15d
	movsd	%xmm1, 64(%rsp)
	movsd	.LC7.k1(%rip), %xmm2
	cvtsi2sdl	%eax, %xmm0
	mulsd	%xmm0, %xmm2
	comisd	%xmm1, %xmm2
	jbe	.L87.k1
.L47.k1:
	pxor	%xmm2, %xmm2
	xorl	%ecx, %ecx
	pxor	%xmm1, %xmm1
	testl	%ebx, %ebx
	cvtsi2sdq	80(%r14), %xmm2
	cmovs	%ecx, %ebx
	cvtsi2sdl	%ebx, %xmm1
	mulsd	.LC9.k1(%rip), %xmm1
	movslq	%ebx, %rcx
	movslq	%eax, %rbx
	mulsd	%xmm2, %xmm0
	comisd	%xmm1, %xmm0
	jbe	.L51.k1
	movapd	%xmm2, %xmm0
	addsd	%xmm2, %xmm0
	ucomisd	%xmm1, %xmm0
	jbe	.L52.k1
	testq	%rcx, %rcx
	movl	$1, %eax
	movq	%rcx, 80(%rsp)
	cmovle	%rcx, %rax
	movq	%r15, 96(%rsp)
	movq	$0, 128(%rsp)
	movq	%rax, 88(%rsp)
	leaq	192(%rsp), %rax
	movq	%rdx, 104(%rsp)
	movq	%rax, 112(%rsp)
	jle	.L54.k1
.L53.k1:
	leaq	80(%rsp), %rsi
	xorl	%edx, %edx
	movq	%r14, %rdi
	call	gw_f_library_sum_40_part.k1
	movsd	72(%rsp), %xmm0
	addsd	192(%rsp), %xmm0
	jmp	.L66.k1
	.p2align 4,,10
	.p2align 3
.L52.k1:
	divsd	%xmm2, %xmm1
	cvttsd2siq	%xmm1, %rbx
.L51.k1:
	testq	%rbx, %rbx
	movl	$1, %eax
	cmovle	%rax, %rbx
	cmpq	%rcx, %rbx
	cmovg	%rcx, %rbx
	leaq	0(,%rbx,8), %rsi
	cmpq	$1024, %rsi
	jg	.L55.k1
	leaq	192(%rsp), %r13
	movq	%rcx, 80(%rsp)
	movq	$0, 128(%rsp)
	movq	%rbx, 88(%rsp)
	movq	%r15, 96(%rsp)
	movq	%rdx, 104(%rsp)
	movq	%r13, 112(%rsp)
	cmpq	$1, %rbx
	je	.L53.k1
	jle	.L54.k1
.L60.k1:
	leaq	80(%rsp), %rdx
	movq	%rbx, %rcx
	movq	%r14, %rdi
	leaq	gw_f_library_sum_40_part.k1(%rip), %rsi
	call	__gangway_fork@PLT
	testq	%rbx, %rbx
	movl	$1, %eax
	movq	128(%rsp), %rdi
	cmovle	%rax, %rbx
	movsd	72(%rsp), %xmm0
	movq	%r13, %rax
	movq	%rbx, %rdx
	shrq	%rdx
	salq	$4, %rdx
	addq	%r13, %rdx
	.p2align 4,,10
	.p2align 3
.L63.k1:
	addsd	(%rax), %xmm0
	addq	$16, %rax
	addsd	-8(%rax), %xmm0
	cmpq	%rax, %rdx
	jne	.L63.k1
	movq	%rbx, %rax
	andq	$-2, %rax
	andl	$1, %ebx
	je	.L64.k1
	addsd	0(%r13,%rax,8), %xmm0
.L64.k1:
	testq	%rdi, %rdi
	je	.L66.k1
	movsd	%xmm0, 64(%rsp)
	call	__gangway_release@PLT
	movsd	64(%rsp), %xmm0
.L66.k1:
	movsd	72(%rsp), %xmm3
	ucomisd	%xmm0, %xmm3
	jp	.L68.k1
	jne	.L68.k1
	movmskpd	%xmm0, %eax
	movmskpd	%xmm3, %edx
	andl	$1, %eax
	andl	$1, %edx
	cmpb	%dl, %al
	je	.L45.k1
.L68.k1:
	movsd	%xmm0, (%r12)
.L45.k1:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	.cfi_remember_state
	.cfi_def_cfa 7, 8
	ret
	.p2align 4,,10
	.p2align 3
.L55.k1:
	.cfi_restore_state
	movq	%r14, %rdi
	movq	%rcx, 56(%rsp)
	movq	%rdx, 64(%rsp)
	call	__gangway_allocate@PLT
	movq	64(%rsp), %rdx
	movq	56(%rsp), %rcx
	movq	%rax, %xmm5
	testq	%rax, %rax
	movq	%rax, %r13
	movq	%rdx, %xmm0
	punpcklqdq	%xmm5, %xmm0
	je	.L88.k1
.L61.k1:
	movq	%rax, 128(%rsp)
	movq	%rcx, 80(%rsp)
	movq	%rbx, 88(%rsp)
	movq	%r15, 96(%rsp)
	movups	%xmm0, 104(%rsp)
	jmp	.L60.k1
	.p2align 4,,10
	.p2align 3
.L87.k1:
	movq	%rdx, 56(%rsp)
	movl	$1, %r15d
	call	__gangway_cache_bytes@PLT
	pxor	%xmm0, %xmm0
	movsd	64(%rsp), %xmm1
	movq	56(%rsp), %rdx
	cvtsi2sdq	%rax, %xmm0
	mulsd	.LC8.k1(%rip), %xmm0
	movl	4(%r14), %eax
	comisd	%xmm1, %xmm0
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%eax, %xmm0
	ja	.L47.k1
	movl	$2, %r15d
	jmp	.L47.k1
	.p2align 4,,10
	.p2align 3
.L88.k1:
	leaq	192(%rsp), %r13
	movq	%rdx, %xmm0
	movq	%r13, %xmm6
	punpcklqdq	%xmm6, %xmm0
	jmp	.L61.k1
.L54.k1:
	movsd	72(%rsp), %xmm0
	jmp	.L66.k1
	.cfi_endproc
.LFE36.k1:
	.size	gw_f_library_sum_40.k1, .-gw_f_library_sum_40.k1
	.p2align 4
	.weak	__gangway_kernel_c2ac7efd8df24a7f_1
	.hidden	__gangway_kernel_c2ac7efd8df24a7f_1
	.type	__gangway_kernel_c2ac7efd8df24a7f_1, @function
__gangway_kernel_c2ac7efd8df24a7f_1:
.LFB39.k1:
	.cfi_startproc
	jmp	gw_f_library_sum_40.k1
	.cfi_endproc
.LFE39.k1:
	.size	__gangway_kernel_c2ac7efd8df24a7f_1, .-__gangway_kernel_c2ac7efd8df24a7f_1
	.p2align 4
	.type	gw_f_library_fill_25_part.k1, @function
gw_f_library_fill_25_part.k1:
.LFB32.k1:
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	24(%rsi), %r10
	movsd	16(%rsi), %xmm5
	movq	8(%rsi), %r8
	movq	(%rsi), %r11
	testq	%rdx, %rdx
	je	.L115.k1
	movq	%rdx, %rdi
	cmpq	%rdx, %r8
	je	.L119.k1
	movq	%r11, %rax
	movq	%rdi, %r9
	movq	%rdi, %rbx
	cqto
	idivq	%r8
	imulq	%rax, %r9
	movq	%rdx, %rcx
	cmpq	%rdx, %rdi
	cmovle	%rdi, %rcx
	addq	%r9, %rcx
	addq	$1, %rbx
	sete	%sil
	cmpq	%rbx, %r8
	sete	%dil
	orl	%edi, %esi
	cmpq	$127, %rax
	jg	.L120.k1
	testb	%sil, %sil
	jne	.L97.k1
	addq	%rax, %r9
	cmpq	%rbx, %rdx
	cmovg	%rbx, %rdx
	leal	(%r9,%rdx), %eax
.L95.k1:
	cmpl	%ecx, %eax
	jle	.L90.k1
	movl	%eax, %edi
	movq	8(%r10), %r8
	subl	%ecx, %edi
	leal	-1(%rdi), %edx
	cmpl	$2, %edx
	jbe	.L101.k1
	movl	%edi, %esi
	movd	%ecx, %xmm6
	movapd	%xmm5, %xmm3
	movslq	%ecx, %rdx
	pshufd	$0, %xmm6, %xmm2
	shrl	$2, %esi
	leaq	(%r8,%rdx,8), %rdx
	unpcklpd	%xmm3, %xmm3
	salq	$5, %rsi
	paddd	.LC10.k1(%rip), %xmm2
	movdqa	.LC11.k1(%rip), %xmm4
	addq	%rdx, %rsi
	.p2align 4,,10
	.p2align 3
.L102.k1:
	movdqa	%xmm2, %xmm0
	addq	$32, %rdx
	paddd	%xmm4, %xmm2
	cvtdq2pd	%xmm0, %xmm1
	pshufd	$238, %xmm0, %xmm0
	addpd	%xmm3, %xmm1
	cvtdq2pd	%xmm0, %xmm0
	addpd	%xmm3, %xmm0
	movups	%xmm1, -32(%rdx)
	movups	%xmm0, -16(%rdx)
	cmpq	%rdx, %rsi
	jne	.L102.k1
	movl	%edi, %edx
	andl	$-4, %edx
	addl	%edx, %ecx
	andl	$3, %edi
	je	.L90.k1
.L101.k1:
	pxor	%xmm0, %xmm0
	movslq	%ecx, %rdx
	cvtsi2sdl	%ecx, %xmm0
	leaq	0(,%rdx,8), %rsi
	addsd	%xmm5, %xmm0
	movsd	%xmm0, (%r8,%rdx,8)
	leal	1(%rcx), %edx
	cmpl	%edx, %eax
	jle	.L90.k1
	pxor	%xmm0, %xmm0
	addl	$2, %ecx
	cvtsi2sdl	%edx, %xmm0
	addsd	%xmm5, %xmm0
	movsd	%xmm0, 8(%r8,%rsi)
	cmpl	%ecx, %eax
	jle	.L90.k1
	pxor	%xmm0, %xmm0
	cvtsi2sdl	%ecx, %xmm0
	addsd	%xmm5, %xmm0
	movsd	%xmm0, 16(%r8,%rsi)
.L90.k1:
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L120.k1:
	.cfi_restore_state
	andq	$-8, %rcx
	testb	%sil, %sil
	jne	.L97.k1
	cmpq	%rbx, %rdx
	cmovg	%rbx, %rdx
	addq	%rax, %r9
	addq	%r9, %rdx
.L99.k1:
	movl	%edx, %eax
	andl	$-8, %eax
	jmp	.L95.k1
.L108.k1:
	movq	%r11, %rcx
.L97.k1:
	xorl	%eax, %eax
	testq	%rbx, %rbx
	cmovne	%r11d, %eax
	jmp	.L95.k1
	.p2align 4,,10
	.p2align 3
.L119.k1:
	testq	%rdx, %rdx
	je	.L115.k1
	leaq	1(%rdx), %rbx
	cmpq	$-1, %rdx
	je	.L108.k1
	cmpq	%rbx, %r8
	je	.L108.k1
	movl	%r11d, %ecx
.L94.k1:
	movq	%r11, %rax
	cqto
	idivq	%r8
	movq	%rax, %rsi
	imulq	%rbx, %rsi
	cmpq	%rbx, %rdx
	cmovg	%rbx, %rdx
	addq	%rsi, %rdx
	cmpq	$127, %rax
	jg	.L99.k1
	movl	%edx, %eax
	jmp	.L95.k1
	.p2align 4,,10
	.p2align 3
.L115.k1:
	xorl	%ecx, %ecx
	movl	$1, %ebx
	movl	%r11d, %eax
	cmpq	$1, %r8
	jne	.L94.k1
	jmp	.L95.k1
	.cfi_endproc
.LFE32.k1:
	.size	gw_f_library_fill_25_part.k1, .-gw_f_library_fill_25_part.k1
	.p2align 4
	.weak	__gangway_kernel_c2ac7efd8df24a7f_0
	.hidden	__gangway_kernel_c2ac7efd8df24a7f_0
	.type	__gangway_kernel_c2ac7efd8df24a7f_0, @function
__gangway_kernel_c2ac7efd8df24a7f_0:
.LFB38.k1:
	.cfi_startproc
	subq	$40, %rsp
	.cfi_def_cfa_offset 48
	movq	(%rsi), %r8
	movslq	4(%rdi), %rcx
	pxor	%xmm2, %xmm2
	pxor	%xmm1, %xmm1
	cvtsi2sdq	80(%rdi), %xmm2
	pxor	%xmm0, %xmm0
	xorl	%edx, %edx
	movl	(%r8), %eax
	cvtsi2sdl	%ecx, %xmm1
	testl	%eax, %eax
	cmovs	%edx, %eax
	mulsd	%xmm2, %xmm1
	cvtsi2sdl	%eax, %xmm0
	movslq	%eax, %rdx
	movq	8(%rsi), %rax
	mulsd	.LC12.k1(%rip), %xmm0
	movsd	(%rax), %xmm3
	comisd	%xmm0, %xmm1
	jbe	.L123.k1
	movapd	%xmm2, %xmm1
	addsd	%xmm2, %xmm1
	ucomisd	%xmm0, %xmm1
	ja	.L132.k1
	divsd	%xmm2, %xmm0
	cvttsd2siq	%xmm0, %rcx
.L123.k1:
	testq	%rcx, %rcx
	movl	$1, %eax
	movq	%rdx, (%rsp)
	cmovle	%rax, %rcx
	movq	%r8, 24(%rsp)
	movsd	%xmm3, 16(%rsp)
	cmpq	%rdx, %rcx
	cmovg	%rdx, %rcx
	movq	%rcx, 8(%rsp)
	cmpq	$1, %rcx
	je	.L129.k1
	jle	.L121.k1
	movq	%rsp, %rdx
	leaq	gw_f_library_fill_25_part.k1(%rip), %rsi
	call	__gangway_fork@PLT
.L121.k1:
	addq	$40, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L132.k1:
	.cfi_restore_state
	testq	%rdx, %rdx
	movl	$1, %eax
	movq	%rdx, (%rsp)
	cmovle	%rdx, %rax
	movq	%r8, 24(%rsp)
	movsd	%xmm3, 16(%rsp)
	movq	%rax, 8(%rsp)
	je	.L121.k1
.L129.k1:
	movq	%rsp, %rsi
	xorl	%edx, %edx
	call	gw_f_library_fill_25_part.k1
	addq	$40, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE38.k1:
	.size	__gangway_kernel_c2ac7efd8df24a7f_0, .-__gangway_kernel_c2ac7efd8df24a7f_0
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC13.k1:
	.string	"library_offset"
	.text
	.p2align 4
	.weak	__gangway_routine_library_shift
	.type	__gangway_routine_library_shift, @function
__gangway_routine_library_shift:
.LFB37.k1:
	.cfi_startproc
	pushq	%r14
	.cfi_def_cfa_offset 16
	.cfi_offset 14, -16
	movq	%xmm0, %r14
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	movq	%rdi, %rbx
	xorl	%edi, %edi
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	call	__gangway_globals_c2ac7efd8df24a7f@PLT
	cmpq	$0, 16(%rbx)
	je	.L135.k1
	xorl	%ecx, %ecx
	leaq	.LC13.k1(%rip), %rdx
	movq	%rax, %rsi
	movq	%rbx, %rdi
	call	__gangway_global@PLT
.L135.k1:
	movq	%r14, %xmm0
	addsd	(%rax), %xmm0
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%r14
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE37.k1:
	.size	__gangway_routine_library_shift, .-__gangway_routine_library_shift
	.hidden	__gangway_site_c2ac7efd8df24a7f_8
	.weak	__gangway_site_c2ac7efd8df24a7f_8
	.section	.rodata.str1.1
.LC14.k1:
	.string	"library.c"
.LC15.k1:
	.string	"library_copies"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_8, @object
	.size	__gangway_site_c2ac7efd8df24a7f_8, 112
__gangway_site_c2ac7efd8df24a7f_8:
	.long	2
	.long	7
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC15.k1
	.long	51
	.long	52
	.long	4
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.27.k1
	.quad	0
	.quad	__compound_literal.28.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.section	.rodata.str1.1
.LC16.k1:
	.string	""
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.28.k1, @object
	.size	__compound_literal.28.k1, 40
__compound_literal.28.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC16.k1
	.quad	0
	.section	.rodata.str1.1
.LC17.k1:
	.string	"x"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.27.k1, @object
	.size	__compound_literal.27.k1, 48
__compound_literal.27.k1:
	.quad	.LC17.k1
	.long	11
	.long	16
	.long	0
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_c2ac7efd8df24a7f_7
	.weak	__gangway_site_c2ac7efd8df24a7f_7
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_7, @object
	.size	__gangway_site_c2ac7efd8df24a7f_7, 112
__gangway_site_c2ac7efd8df24a7f_7:
	.long	2
	.long	3
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC15.k1
	.long	50
	.long	52
	.long	7
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.25.k1
	.quad	0
	.quad	__compound_literal.26.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.align 32
	.type	__compound_literal.26.k1, @object
	.size	__compound_literal.26.k1, 40
__compound_literal.26.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC16.k1
	.quad	0
	.section	.rodata.str1.1
.LC18.k1:
	.string	"x[0:1]"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.25.k1, @object
	.size	__compound_literal.25.k1, 48
__compound_literal.25.k1:
	.quad	.LC18.k1
	.long	1
	.long	0
	.long	0
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_c2ac7efd8df24a7f_6
	.weak	__gangway_site_c2ac7efd8df24a7f_6
	.section	.rodata.str1.1
.LC19.k1:
	.string	"library_sum"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_6, @object
	.size	__gangway_site_c2ac7efd8df24a7f_6, 112
__gangway_site_c2ac7efd8df24a7f_6:
	.long	2
	.long	2
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC19.k1
	.long	40
	.long	42
	.long	11
	.long	2
	.long	3
	.zero	4
	.quad	__compound_literal.21.k1
	.quad	__compound_literal.22.k1
	.quad	__compound_literal.23.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	__compound_literal.24.k1
	.align 32
	.type	__compound_literal.24.k1, @object
	.size	__compound_literal.24.k1, 160
__compound_literal.24.k1:
	.long	4
	.zero	4
	.quad	0
	.quad	gw_cuda_program.k1
	.long	1
	.long	2
	.quad	gw_f_library_sum_40_launcher.k1
	.long	5
	.zero	4
	.quad	0
	.quad	gw_opencl_program.k1
	.long	1
	.long	2
	.quad	gw_f_library_sum_40_launcher.k1
	.long	9
	.zero	4
	.quad	0
	.quad	gw_opencl_program.k1
	.long	1
	.long	2
	.quad	gw_f_library_sum_40_launcher.k1
	.long	0
	.zero	36
	.section	.rodata.str1.1
.LC20.k1:
	.string	"gang vector"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.23.k1, @object
	.size	__compound_literal.23.k1, 40
__compound_literal.23.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC20.k1
	.quad	__gangway_kernel_c2ac7efd8df24a7f_1
	.section	.rodata
	.align 32
	.type	__compound_literal.22.k1, @object
	.size	__compound_literal.22.k1, 36
__compound_literal.22.k1:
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
.LC21.k1:
	.string	"sum"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.21.k1, @object
	.size	__compound_literal.21.k1, 96
__compound_literal.21.k1:
	.quad	.LC21.k1
	.long	0
	.long	8
	.long	3
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC17.k1
	.long	1
	.long	24
	.long	7
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	gw_f_library_sum_40_extent.k1
	.hidden	__gangway_site_c2ac7efd8df24a7f_5
	.weak	__gangway_site_c2ac7efd8df24a7f_5
	.section	.rodata.str1.1
.LC22.k1:
	.string	"library_fetch"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_5, @object
	.size	__gangway_site_c2ac7efd8df24a7f_5, 112
__gangway_site_c2ac7efd8df24a7f_5:
	.long	2
	.long	5
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC22.k1
	.long	33
	.long	33
	.long	14
	.long	2
	.long	0
	.zero	4
	.quad	__compound_literal.19.k1
	.quad	0
	.quad	__compound_literal.20.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.align 32
	.type	__compound_literal.20.k1, @object
	.size	__compound_literal.20.k1, 40
__compound_literal.20.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC16.k1
	.quad	0
	.section	.rodata.str1.1
.LC23.k1:
	.string	"v->values[0:v->n]"
.LC24.k1:
	.string	"v[0:1]"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.19.k1, @object
	.size	__compound_literal.19.k1, 96
__compound_literal.19.k1:
	.quad	.LC23.k1
	.long	2
	.long	0
	.long	0
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC24.k1
	.long	6
	.long	0
	.long	7
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_c2ac7efd8df24a7f_4
	.weak	__gangway_site_c2ac7efd8df24a7f_4
	.section	.rodata.str1.1
.LC25.k1:
	.string	"library_fill"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_4, @object
	.size	__gangway_site_c2ac7efd8df24a7f_4, 112
__gangway_site_c2ac7efd8df24a7f_4:
	.long	2
	.long	9
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC25.k1
	.long	28
	.long	28
	.long	1
	.long	0
	.long	0
	.zero	4
	.quad	0
	.quad	0
	.quad	__compound_literal.18.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.align 32
	.type	__compound_literal.18.k1, @object
	.size	__compound_literal.18.k1, 40
__compound_literal.18.k1:
	.long	0
	.long	-1
	.long	0
	.long	1
	.long	-1
	.zero	4
	.quad	.LC16.k1
	.quad	0
	.hidden	__gangway_site_c2ac7efd8df24a7f_3
	.weak	__gangway_site_c2ac7efd8df24a7f_3
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_3, @object
	.size	__gangway_site_c2ac7efd8df24a7f_3, 112
__gangway_site_c2ac7efd8df24a7f_3:
	.long	2
	.long	0
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC25.k1
	.long	25
	.long	27
	.long	18
	.long	3
	.long	2
	.zero	4
	.quad	__compound_literal.14.k1
	.quad	__compound_literal.15.k1
	.quad	__compound_literal.16.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	__compound_literal.17.k1
	.align 32
	.type	__compound_literal.17.k1, @object
	.size	__compound_literal.17.k1, 160
__compound_literal.17.k1:
	.long	4
	.zero	4
	.quad	0
	.quad	gw_cuda_program.k1
	.long	0
	.long	1
	.quad	gw_f_library_fill_25_launcher.k1
	.long	5
	.zero	4
	.quad	0
	.quad	gw_opencl_program.k1
	.long	0
	.long	1
	.quad	gw_f_library_fill_25_launcher.k1
	.long	9
	.zero	4
	.quad	0
	.quad	gw_opencl_program.k1
	.long	0
	.long	1
	.quad	gw_f_library_fill_25_launcher.k1
	.long	0
	.zero	36
	.align 32
	.type	__compound_literal.16.k1, @object
	.size	__compound_literal.16.k1, 40
__compound_literal.16.k1:
	.long	0
	.long	2
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC20.k1
	.quad	__gangway_kernel_c2ac7efd8df24a7f_0
	.section	.rodata
	.align 16
	.type	__compound_literal.15.k1, @object
	.size	__compound_literal.15.k1, 24
__compound_literal.15.k1:
	.long	1
	.long	0
	.long	0
	.long	1
	.long	1
	.long	0
	.section	.rodata.str1.1
.LC26.k1:
	.string	"v->values"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.14.k1, @object
	.size	__compound_literal.14.k1, 144
__compound_literal.14.k1:
	.quad	.LC24.k1
	.long	5
	.long	0
	.long	3
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC13.k1
	.long	1
	.long	8
	.long	10
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC26.k1
	.long	0
	.long	24
	.long	14
	.long	0
	.long	0
	.long	0
	.quad	8
	.quad	gw_f_library_fill_25_extent.k1
	.hidden	__gangway_site_c2ac7efd8df24a7f_2
	.weak	__gangway_site_c2ac7efd8df24a7f_2
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_2, @object
	.size	__gangway_site_c2ac7efd8df24a7f_2, 112
__gangway_site_c2ac7efd8df24a7f_2:
	.long	2
	.long	4
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC25.k1
	.long	24
	.long	24
	.long	14
	.long	2
	.long	0
	.zero	4
	.quad	__compound_literal.12.k1
	.quad	0
	.quad	__compound_literal.13.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.align 32
	.type	__compound_literal.13.k1, @object
	.size	__compound_literal.13.k1, 40
__compound_literal.13.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC16.k1
	.quad	0
	.align 32
	.type	__compound_literal.12.k1, @object
	.size	__compound_literal.12.k1, 96
__compound_literal.12.k1:
	.quad	.LC24.k1
	.long	1
	.long	0
	.long	0
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.quad	.LC23.k1
	.long	3
	.long	0
	.long	7
	.long	1
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_c2ac7efd8df24a7f_1
	.weak	__gangway_site_c2ac7efd8df24a7f_1
	.section	.rodata.str1.1
.LC27.k1:
	.string	"library_set_offset"
	.section	.data.rel.ro.local
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_1, @object
	.size	__gangway_site_c2ac7efd8df24a7f_1, 112
__gangway_site_c2ac7efd8df24a7f_1:
	.long	2
	.long	6
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC27.k1
	.long	18
	.long	18
	.long	4
	.long	1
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
	.quad	0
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
	.quad	.LC16.k1
	.quad	0
	.align 32
	.type	__compound_literal.10.k1, @object
	.size	__compound_literal.10.k1, 48
__compound_literal.10.k1:
	.quad	.LC13.k1
	.long	10
	.long	0
	.long	0
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.hidden	__gangway_site_c2ac7efd8df24a7f_0
	.weak	__gangway_site_c2ac7efd8df24a7f_0
	.align 32
	.type	__gangway_site_c2ac7efd8df24a7f_0, @object
	.size	__gangway_site_c2ac7efd8df24a7f_0, 112
__gangway_site_c2ac7efd8df24a7f_0:
	.long	2
	.long	8
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC16.k1
	.long	10
	.long	10
	.long	4
	.long	1
	.long	0
	.zero	4
	.quad	__compound_literal.8.k1
	.quad	0
	.quad	__compound_literal.9.k1
	.long	-1
	.long	-1
	.long	-1
	.long	-1
	.long	0
	.zero	4
	.quad	0
	.align 32
	.type	__compound_literal.9.k1, @object
	.size	__compound_literal.9.k1, 40
__compound_literal.9.k1:
	.long	0
	.long	-1
	.long	-1
	.long	0
	.long	-1
	.zero	4
	.quad	.LC16.k1
	.quad	0
	.align 32
	.type	__compound_literal.8.k1, @object
	.size	__compound_literal.8.k1, 48
__compound_literal.8.k1:
	.quad	.LC13.k1
	.long	3
	.long	0
	.long	0
	.long	0
	.long	0
	.long	-1
	.quad	0
	.quad	0
	.weak	__gangway_opencl_gw_r_library_shift_thread_r8r8
	.align 32
	.type	__gangway_opencl_gw_r_library_shift_thread_r8r8, @object
	.size	__gangway_opencl_gw_r_library_shift_thread_r8r8, 64
__gangway_opencl_gw_r_library_shift_thread_r8r8:
	.quad	gw_opencl_program.k1
	.quad	0
	.long	1
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.long	1
	.zero	4
	.quad	__compound_literal.7.k1
	.section	.rodata
	.align 4
	.type	__compound_literal.7.k1, @object
	.size	__compound_literal.7.k1, 4
__compound_literal.7.k1:
	.zero	4
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align 8
.LC28.k1:
	.ascii	"/* What OpenCL C 1.2 has its own way of saying. */\n\n#ifdef"
	.ascii	" cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
	.ascii	"#define GW_DOUBLES\n#endif\n#ifdef cl_khr_int64_base_atomics"
	.ascii	"\n#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enabl"
	.ascii	"e\n#endif\n\n#define GW_KERNEL(name, argument) kernel void n"
	.ascii	"ame(argument, local ulong *gw_slots)\n#define GW_FUNCTION st"
	.ascii	"atic\n#define GW_INLINE static\n#define GW_SHARED local\n#de"
	.ascii	"fine GW_GLOBAL global\n#define GW_CONSTANT constant\n#define"
	.ascii	" GW_LANES\n#define GW_OF_FLOAT(function) function\n#define G"
	.ascii	"W_SLOTS_TYPE local ulong *\n#define GW_SLOTS gw_slots\n\ntyp"
	.ascii	"edef ulong gw_address;\n\n#define gw_thread_at(d) ((uint)get"
	.ascii	"_local_id(d))\n#define gw_block_size(d) ((uint)get_local_siz"
	.ascii	"e(d))\n#define gw_block_at(d) get_group_id(d)\n#define gw_gr"
	.ascii	"id_size(d) get_num_groups(d)\n\n#define gw_bits_of_float(x) "
	.ascii	"as_uint(x)\n#define gw_float_of_bits(x) as_float(x)\n#define"
	.ascii	" gw_bits_of_double(x) as_ulong(x)\n#define gw_double_of_bits"
	.ascii	"(x) as_double(x)\n#define gw_leading_zeros(x) clz((ulong)(x)"
	.ascii	")\n#define gw_ones(x) popcount((ulong)(x))\n\n#define gw_ato"
	.ascii	"mic_load32(word) atomic_add(word, 0u)\n#define gw_atomic_swa"
	.ascii	"p32(word, x) atomic_xchg(word, (uint)(x))\n#define gw_atomic"
	.ascii	"_replace32(word, expected, x) atomic_cmpxchg(word, (uint)(ex"
	.ascii	"pected), (uint)(x))\n#define gw_atomic_add32(word, x) atomic"
	.ascii	"_add(word, (uint)(x))\n#define gw_atomic_sub32(word, x) atom"
	.ascii	"ic_sub(word, (uint)(x))\n#define gw_atomic_and32(word, x) at"
	.ascii	"omic_and(word, (uint)(x))\n#define gw_atomic_or32(word, x) a"
	.ascii	"tomic_or(word, (uint)(x))\n#define gw_atomic_xor32(word, x) "
	.ascii	"atomic_xor(word, (uint)(x))\n#define gw_atomic_load64(word) "
	.ascii	"atom_add(word, 0ul)\n#define gw_atomic_swap64(word, x) atom_"
	.ascii	"xchg(word, (ulong)(x))\n#define gw_atomic_replace64(word, ex"
	.ascii	"pected, x) atom_cmpxchg(word, (ulong)(expected), (ulong)(x))"
	.ascii	"\n#define gw_atomic_add64(word, x) atom_add(word, (ulong)(x)"
	.ascii	")\n#define gw_atomic_sub64(word, x) atom_sub(word, (ulong)(x"
	.ascii	"))\n#define gw_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)\n\n/*"
	.ascii	" Teams. Only a whole work-group can wait, so a worker is one"
	.ascii	". */\n\n#de"
	.ascii	"fine gw_team_wait_gang() barrier(CLK_LOCAL_MEM_FENCE | CLK_G"
	.ascii	"LOBAL_MEM_FENCE)\n#define gw_team_wait_worker gw_team_wait_g"
	.ascii	"ang\n\n/* Sixteen threads each combine every sixteenth value"
	.ascii	", and the first combines theirs. */\n#define gw_team_reduce_"
	.ascii	"gang(context, T, x, other, combined) \\\n    do { \\\n      "
	.ascii	"  T local *gw_all = (T local *)context.slots; \\\n        in"
	.ascii	"t gw_me = (int)gw_thread(), gw_count = (int)gw_threads(); \\"
	.ascii	"\n        gw_all[gw_me] = x; \\\n        barrier(CLK_LOCAL_M"
	.ascii	"EM_FENCE); \\\n        if (gw_me < 16) { \\\n            for"
	.ascii	" (int gw_i = gw_me + 16; gw_i < gw_count; gw_i += 16) other "
	.ascii	"= gw_all[gw_i], x = combined; \\\n            gw_all[gw_me] "
	.ascii	"= x; \\\n        } \\\n        barrier(CLK_LOCAL_MEM_FENCE);"
	.ascii	" \\\n        if (gw_me == 0) { \\\n            for (int gw_i"
	.ascii	" = 1; gw_i < gw_count && gw_i < 16; gw_i++) other = gw_all[g"
	.ascii	"w_i], x = combined; \\\n            gw_all[0] = x; \\\n     "
	.ascii	"   } \\\n        barrier(CLK_LOCAL_MEM_FENCE); \\\n        x"
	.ascii	" = gw_all[0]; \\\n        barrier(CLK_LOCAL_MEM_FENCE); \\\n"
	.ascii	"    } while (0)\n#define gw_team_reduce_worker gw_team_reduc"
	.ascii	"e_gang\n\n#define gw_team_broadcast_gang(context, T, x) \\\n"
	.ascii	"    do { \\\n        if (gw_thread() == 0) *(T local *)conte"
	.ascii	"xt.slots = x; \\\n        barrier(CLK_LOCAL_MEM_FENCE); \\\n"
	.ascii	"        x = *(T local *)context.slots; \\\n        barrier(C"
	.ascii	"LK_LOCAL_MEM_FENCE); \\\n    } while (0)\n#define gw_team_br"
	.ascii	"oadcast_worker gw_team_broadcast_gang\n\n/* What all GPUs sh"
	.ascii	"are. A program may join files from several releases under th"
	.ascii	"e newest prelude, so\n * nothing here or above may go away, "
	.ascii	"or change its meaning. */\n\ntypedef struct gw_header { long"
	.ascii	" device_type, table, log, lock, stack, stack_bytes; } gw_hea"
	.ascii	"der;\n\n/* Where code is running. */\ntypedef struct gw_plac"
	.ascii	"e {\n    gw_header header;\n    GW_SLOTS_TYPE slots;\n    lo"
	.ascii	"ng stack_used;\n    long gang[3], gangs[3]; /* 0 of 1, unles"
	.ascii	"s gangs each run a whole region */\n} gw_place;\n\n/* Types "
	.ascii	"that kernels can only hold. */\ntypedef struct gw_wide { lon"
	.ascii	"g low, high; } __attribute__((aligned(16))) gw_wide;\ntypede"
	.ascii	"f struct gw_wide_pair { gw_wide r"
	.ascii	"e, im; } gw_wide_pair;\nstruct gw_unknown;\n\n#define gw_lan"
	.ascii	"e() ((long)gw_thread_at(0))\n#define gw_lanes() ((long)gw_bl"
	.ascii	"ock_size(0))\n#define gw_worker() ((long)gw_thread_at(1))\n#"
	.ascii	"define gw_workers() ((long)gw_block_size(1))\n#define gw_thr"
	.ascii	"ead() ((long)((gw_thread_at(2) * gw_block_size(1) + gw_threa"
	.ascii	"d_at(1)) * gw_block_size(0) + gw_thread_at(0)))\n#define gw_"
	.ascii	"threads() ((long)(gw_block_size(0) * gw_block_size(1) * gw_b"
	.ascii	"lock_size(2)))\n#define gw_block() (((long)gw_block_at(2) * "
	.ascii	"(long)gw_grid_size(1) + (long)gw_block_at(1)) * (long)gw_gri"
	.ascii	"d_size(0) + (long)gw_block_at(0))\n#define gw_blocks() ((lon"
	.ascii	"g)gw_grid_size(0) * (long)gw_grid_size(1) * (long)gw_grid_si"
	.ascii	"ze(2))\n#define gw_first(d) ((long)gw_block_at(d) * gw_block"
	.ascii	"_size(d) + gw_thread_at(d))\n#define gw_stride(d) ((long)gw_"
	.ascii	"grid_size(d) * gw_block_size(d))\n\nGW_INLINE gw_place gw_ne"
	.ascii	"w_place(gw_header header, GW_SLOTS_TYPE slots) {\n    gw_pla"
	.ascii	"ce place = {header, slots, 0, {0, 0, 0}, {1, 1, 1}};\n    re"
	.ascii	"turn place;\n}\n#define gw_enter(header) gw_new_place(header"
	.ascii	", GW_SLOTS)\n\nGW_INLINE int gw_on_device(gw_place context, "
	.ascii	"int type) { return type == 3 /* not_host */ || type == conte"
	.ascii	"xt.header.device_type; }\n#define gw_table(context, index) ("
	.ascii	"((GW_GLOBAL long *)context.header.table)[index])\n\n/* Gangs"
	.ascii	" that each run a whole region. */\n\nGW_INLINE gw_place gw_g"
	.ascii	"ang(gw_place context, long number, long x, long y, long z) {"
	.ascii	"\n    context.gang[0] = number % x, context.gang[1] = number"
	.ascii	" / x % y, context.gang[2] = number / x / y;\n    context.gan"
	.ascii	"gs[0] = x, context.gangs[1] = y, context.gangs[2] = z;\n    "
	.ascii	"return context;\n}\n#define gw_gang_number(context, dim) con"
	.ascii	"text.gang[dim]\n#define gw_gang_count(context, dim) context."
	.ascii	"gangs[dim]\n\nGW_INLINE long gw_chunk_of(long gangs, long tr"
	.ascii	"ips, long asked) {\n    return gangs > 1 && asked > 0 ? aske"
	.ascii	"d : trips > gangs ? (trips - 1) / gangs + 1 : 1;\n}\n#define"
	.ascii	" gw_chunk(context, dim, trips, asked) gw_chunk_of(context.ga"
	.ascii	"ngs[dim], trips, asked)\n\n/* The stacks in global memory. A"
	.ascii	" team uses that of its first thread. */\n\nGW_INLINE long gw"
	.ascii	"_stack_top(gw_place context, long number_in_team) {\n    ret"
	.ascii	"urn context.header.stack + (gw_block() * gw_threads() + gw_t"
	.ascii	"hread() - number_in_team) * context.header.stack_bytes + con"
	.ascii	"text.stack_used;\n}\nGW_INLINE gw_place gw_push(gw_place con"
	.ascii	"text, long bytes) {\n    context.stack_used += bytes > 0 ? ("
	.ascii	"bytes + 15) & -16L : 0;\n    return context;\n}\nGW_INLINE l"
	.ascii	"ong gw_stack_used(gw_place context) { return context.stack_u"
	.ascii	"sed; }\nGW_INLINE long gw_stack_overflows(gw_place context) "
	.ascii	"{ return context.stack_used > context.header.stack_bytes; }\n"
	.ascii	"\n/* The lock, for atomics that are wider than a word. */\n\n"
	.ascii	"GW_INLINE int gw_try_lock(gw_place context) {\n    int held "
	.ascii	"= gw_atomic_replace32((GW_GLOBAL unsigned *)context.header.l"
	.ascii	"ock, 0u, 1u) == 0;\n    gw_fence();\n    return held;\n}\nGW"
	.ascii	"_INLINE void gw_unlock(gw_place context) {\n    gw_fence();\n"
	.ascii	"    gw_atomic_swap32((GW_GLOBAL unsigned *)context.header.lo"
	.ascii	"ck, 0u);\n}\n\n/* The log. To open a record gives the addres"
	.ascii	"s of its items, or 0 if there is no room. */\n\nGW_INLINE vo"
	.ascii	"id gw_log_word(long at, long word) { *(GW_GLOBAL long *)at ="
	.ascii	" word; }\nGW_INLINE void gw_log_literal(long at, GW_CONSTANT"
	.ascii	" char *text) {\n    for (long i = 0; (((GW_GLOBAL char *)at)"
	.ascii	"[i] = text[i]) != 0; i++) {}\n}\nGW_INLINE long gw_log_open("
	.ascii	"gw_place context, int kind, long bytes) {\n    GW_GLOBAL uns"
	.ascii	"igned *used = (GW_GLOBAL unsigned *)context.header.log, *cap"
	.ascii	"acity = used + 1, *failed = used + 2;\n    if (kind != 0) gw"
	.ascii	"_atomic_swap32(failed, 1u);\n    if (gw_atomic_load32(used) "
	.ascii	"> *capacity) return 0;\n    long at = gw_atomic_add32(used, "
	.ascii	"(unsigned)(bytes > *capacity ? *capacity + 8 : bytes)), reco"
	.ascii	"rd = context.header.log + 16 + at;\n    if (at < *capacity) "
	.ascii	"gw_log_word(record, at + bytes <= *capacity ? bytes + ((long"
	.ascii	")kind << 32) : 0);\n    return at + bytes <= *capacity ? rec"
	.ascii	"ord + 8 : 0;\n}\n\n/* Arithmetic. The integer functions take"
	.ascii	" any width in 64 bits. */\n\n#define gw_inf() gw_float_of_bi"
	.ascii	"ts(0x7f800000u)\n#define gw_nan() gw_float_of_bits(0x7fc0000"
	.ascii	"0u)\n\n#define GW_ORDERED(name, T) \\\n    GW_INLINE T gw_mi"
	.ascii	"n"
	.ascii	"_##name(T x, T y) { return x < y ? x : y; } \\\n    GW_INLIN"
	.ascii	"E T gw_max_##name(T x, T y) { return x > y ? x : y; }\n#defi"
	.ascii	"ne GW_REAL(T, f) \\\n    GW_ORDERED(T, T) \\\n    typedef st"
	.ascii	"ruct gw_complex_##T { T re, im; } gw_complex_##T; \\\n    GW"
	.ascii	"_INLINE T gw_square##f(T x) { return x * x; } \\\n    GW_INL"
	.ascii	"INE T gw_powi##f(T x, int n) { \\\n        T power = 1; \\\n"
	.ascii	"        for (unsigned left = n < 0 ? -(unsigned)n : n; left;"
	.ascii	" left /= 2, x *= x) power = left % 2 ? power * x : power; \\"
	.ascii	"\n        return n < 0 ? 1 / power : power; \\\n    }\nGW_OR"
	.ascii	"DERED(int, int)\nGW_ORDERED(long, long)\nGW_ORDERED(ulong, u"
	.ascii	"nsigned long)\nGW_REAL(float, f)\n#ifdef GW_DOUBLES\nGW_REAL"
	.ascii	"(double, )\n#endif\n\nGW_INLINE unsigned long gw_popcount(un"
	.ascii	"signed long x, int bits) { return gw_ones(x); }\nGW_INLINE u"
	.ascii	"nsigned long gw_parity(unsigned long x, int bits) { return g"
	.ascii	"w_ones(x) & 1; }\nGW_INLINE unsigned long gw_clz(unsigned lo"
	.ascii	"ng x, int bits) { return gw_leading_zeros(x) - (64 - bits); "
	.ascii	"}\nGW_INLINE unsigned long gw_ctz(unsigned long x, int bits)"
	.ascii	" { return gw_ones((x & -x) - 1); }\nGW_INLINE unsigned long "
	.ascii	"gw_ffs(unsigned long x, int bits) { return x ? gw_ctz(x, bit"
	.ascii	"s) + 1 : 0; }\nGW_INLINE unsigned long gw_clrsb(unsigned lon"
	.ascii	"g x, int bits) { return gw_clz(x >> (bits - 1"
	.string	") ? ~x & (~0ul >> (64 - bits)) : x, bits) - 1; }\nGW_INLINE unsigned long gw_bswap(unsigned long x, int bits) {\n    unsigned long swapped = 0;\n    for (int done = 0; done < bits; done += 8) swapped = swapped << 8 | (x >> done & 0xff);\n    return swapped;\n}\n"
	.align 8
.LC29.k1:
	.ascii	"\n/* Kernels generated by Gangway. */\n\n#ifndef GW_TABLE_c2"
	.ascii	"ac7efd8df24a7f\n#define GW_TABLE_c2ac7efd8df24a7f 0\n#endif\n"
	.ascii	"#define gw_table_c2ac7efd8df24a7f(context, index) gw_table(c"
	.ascii	"ontext, GW_TABLE_c2ac7efd8df24a7f + index)\n\nstruct library"
	.ascii	"_fill_25_0_arguments__c2ac7efd8df24a7f;\nstruct vector__c2ac"
	.ascii	"7efd8df24a7f;\nstruct library_sum_40_1_arguments__c2ac7efd8d"
	.ascii	"f24a7f;\nstruct library_sum_40_2_arguments__c2ac7efd8df24a7f"
	.ascii	";\nstruct library_fill_25_0_arguments__c2ac7efd8df24a7f {\n "
	.ascii	"   gw_header header_;\n    gw_address v_;\n    gw_address li"
	.ascii	"brary_offset_;\n};\nstruct vector__c2ac7efd8df24a7f {\n    i"
	.ascii	"nt n_;\n    global double *values_;\n};\nstruct library_sum_"
	.ascii	"40_1_arguments__c2ac7efd8df24a7f {\n    gw_header header_;\n"
	.ascii	"    long i_trips_;\n    gw_address x_;\n    gw_address sum_p"
	.ascii	"artials_;\n};\nstruct library_sum_40_2_arguments__c2ac7efd8d"
	.ascii	"f24a7f {\n    gw_header header_;\n    gw_address sum_;\n    "
	.ascii	"long sum_partials_count_;\n    gw_address sum_partials_;\n};"
	.ascii	"\nGW_FUNCTION double gw_f_library_shift_c2ac7efd8df24a7f(gw_"
	.ascii	"place context_, double x_, global double *library_offset_);\n"
	.ascii	"GW_FUNCTION double gw_r_library_shift_thread_r8r8(gw_place c"
	.ascii	"ontext_, double x_);\n\n#line 13 \"library.c\"\nGW_FUNCTION "
	.ascii	"double gw_f_library_shift_c2ac7efd8df24a7f(gw_place context_"
	.ascii	", double x_, global double *library_offset_) {\n#line 13\nre"
	.ascii	"turn x_ + library_offset_[0];\n}\n\n#ifndef GW_DEFINED_gw_r_"
	.ascii	"library_shift_thread_r8r8\n#define GW_DEFINED_gw_r_library_s"
	.ascii	"hift_thread_r8r8\n#line 13 \"lib"
	.string	"rary.c\"\nGW_FUNCTION double gw_r_library_shift_thread_r8r8(gw_place context_, double x_) {\n#line 13\ndouble value_ = gw_f_library_shift_c2ac7efd8df24a7f(context_, x_, (global double *)gw_table_c2ac7efd8df24a7f(context_, 1));\n#line 13\nreturn value_;\n}\n#endif\n"
	.align 8
.LC30.k1:
	.ascii	"\n#line 26 \"library.c\"\nGW_KERNEL(gw_k_library_fill_25_0_c"
	.ascii	"2ac7efd8df24a7f, struct library_fill_25_0_arguments__c2ac7ef"
	.ascii	"d8df24a7f arguments_) {\n#line 26\ngw_place context_ = gw_en"
	.ascii	"ter(arguments_.header_);\n#line 26\nglobal struct vector__c2"
	.ascii	"ac7efd8df24a7f *v_ = (global struct vector__c2ac7efd8df24a7f"
	.ascii	" *)arguments_.v_;\n#line 26\nglobal double *library_offset_ "
	.ascii	"= (global double *)arguments_.library_offset_;\n#line 26\nin"
	.ascii	"t i_limit_ = v_->n_;\n#line 26\nlong i_trips_ = 0 < i_limit_"
	.ascii	" ? (long)i_limit_ : 0L;\n#line 26\n{\n#line 26\nGW_LANES for"
	.ascii	" (long i_at_ = gw_first(0); i_at_ < i_trips_; i_at_ += gw_st"
	.ascii	"ride(0)) {\n#line 26\nint i_ = (int)i_at_;\n#line 27\n{\n#li"
	.ascii	"ne 27\ndouble t_ = gw_f_library_shift_c2ac7efd8df24a7f(conte"
	.ascii	"xt_, (double)i_, library_offset_);\n#line 27\nv_->values_[i_"
	.ascii	"] = t_;\n}\n}\n}\n}\n\n#line 41 \"library.c\"\nGW_KERNEL(gw_"
	.ascii	"k_library_sum_40_1_c2ac7efd8df24a7f, struct library_sum_40_1"
	.ascii	"_arguments__c2ac7efd8df24a7f arguments_) {\n#line 41\ngw_pla"
	.ascii	"ce context_ = gw_enter(arguments_.header_);\n#line 41\nlong "
	.ascii	"i_trips_ = arguments_.i_trips_;\n#line 41\nglobal double *x_"
	.ascii	" = (global double *)arguments_.x_;\n#line 41\nglobal double "
	.ascii	"*sum_partials_ = (global double *)arguments_.sum_partials_;\n"
	.ascii	"#line 41\ndouble sum_;\n#line 41\ndouble sum__2;\n#line 41\n"
	.ascii	"sum_ = 0.0;\n#line 41\n{\n#line 41\nfor (long i_at_ = gw_fir"
	.ascii	"st(0); i_at_ < i_trips_; i_at_ += gw_stride(0)) {\n#line 41\n"
	.ascii	"int i_ = (int)i_at_;\n#line 42\n{\n#line 42\nsum_ = sum_ + x"
	.ascii	"_[i_];\n}\n}\n}\n#line 42\nsum__2 = sum_;\n#line 42\ndouble "
	.ascii	"total_ = sum__2;\n#line 42\ndouble other_ = total_;\n#line 4"
	.ascii	"2\ngw_team_reduce_gang(context_, double, total_, other_, tot"
	.ascii	"al_ + other_);\n#line 42\nif (gw_thread() == 0L) {\n#line 42"
	.ascii	"\nsum_partials_[gw_block()] = total_;\n}\n}\n\n#line 40 \"li"
	.ascii	"brary.c\"\nGW_KERNEL(gw_k_library_sum_40_2_c2ac7efd8df24a7f,"
	.ascii	" struct library_sum_40_2_arguments__c2ac7efd8df24a7f argumen"
	.ascii	"ts_) {\n#line 40\ngw_place context_ = gw_enter(arguments_.he"
	.ascii	"ader_);\n#line 40\nglobal double *sum_ = (global double *)ar"
	.ascii	"guments_.sum_;\n#line 40\nlong sum_partials_count_ = argumen"
	.ascii	"ts_.sum_partials_count_;\n#line 40\nglobal doub"
	.ascii	"le *sum_partials_ = (global double *)arguments_.sum_partials"
	.ascii	"_;\n#line 40\ndouble sum__2;\n#line 40\ndouble before_;\n#li"
	.ascii	"ne 40\nsum__2 = sum_[0];\n#line 40\nbefore_ = sum__2;\n#line"
	.ascii	" 40\n{\n#line 40\ndouble total_ = 0.0;\n#line 40\n{\n#line 4"
	.ascii	"0\nlong block_limit_ = sum_partials_count_;\n#line 40\nlong "
	.ascii	"block_trips_ = 0L < block_limit_ ? block_limit_ : 0L;\n#line"
	.ascii	" 40\ndouble total__2;\n#line 40\ndouble total__3;\n#line 40\n"
	.ascii	"total__2 = 0.0;\n#line 40\n{\n#line 40\nGW_LANES for (long b"
	.ascii	"lock_at_ = gw_thread(); block_at_ < block_trips_; block_at_ "
	.ascii	"+= gw_threads()) {\n#line 40\nlong block_ = block_at_;\n#lin"
	.ascii	"e 40\n{\n#line 40\ntotal__2 = total__2 + sum_partials_[block"
	.ascii	"_];\n}\n}\n}\n#line 40\ntotal__3 = total__2;\n#line 40\ndoub"
	.ascii	"le total__4 = total__3;\n#line 40\ndouble other_ = total__4;"
	.ascii	"\n#line 40\ngw_team_reduce_gang(context_, double, total__4, "
	.ascii	"other_, total__4 + other_);\n#line 40\ntotal_ = total_ + tot"
	.ascii	"al__4;\n}\n#line 40\n"
	.string	"sum__2 = sum__2 + total_;\n}\n#line 40\ngw_team_wait_gang();\n#line 40\nif (gw_thread() == 0L) {\n#line 40\nif (sum__2 != before_ || (int)(gw_bits_of_double(sum__2) >> 63) != 0 != ((int)(gw_bits_of_double(before_) >> 63) != 0)) {\n#line 40\nsum_[0] = sum__2;\n}\n}\n}\n"
	.section	.rodata.str1.1
.LC31.k1:
	.string	"GW_TABLE_c2ac7efd8df24a7f"
	.section	.data.rel.ro,"aw"
	.align 32
	.type	gw_opencl_program.k1, @object
	.size	gw_opencl_program.k1, 136
gw_opencl_program.k1:
	.long	2
	.long	1
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC28.k1
	.quad	.LC29.k1
	.quad	.LC30.k1
	.long	256
	.long	3
	.long	0
	.long	1
	.quad	__compound_literal.4.k1
	.quad	0
	.quad	.LC31.k1
	.quad	__compound_literal.5.k1
	.quad	__gangway_globals_c2ac7efd8df24a7f
	.quad	0
	.quad	0
	.quad	0
	.quad	__compound_literal.6.k1
	.local	__compound_literal.6.k1
	.comm	__compound_literal.6.k1,8,8
	.section	.data.rel.ro.local
	.align 16
	.type	__compound_literal.5.k1, @object
	.size	__compound_literal.5.k1, 24
__compound_literal.5.k1:
	.quad	.LC13.k1
	.quad	8
	.long	0
	.zero	4
	.section	.rodata.str1.8
	.align 8
.LC32.k1:
	.string	"gw_k_library_fill_25_0_c2ac7efd8df24a7f"
	.align 8
.LC33.k1:
	.string	"gw_k_library_sum_40_1_c2ac7efd8df24a7f"
	.align 8
.LC34.k1:
	.string	"gw_k_library_sum_40_2_c2ac7efd8df24a7f"
	.section	.rodata.str1.1
.LC35.k1:
	.string	"vector"
	.section	.data.rel.ro.local
	.align 32
	.type	__compound_literal.4.k1, @object
	.size	__compound_literal.4.k1, 192
__compound_literal.4.k1:
	.quad	.LC32.k1
	.quad	.LC20.k1
	.long	26
	.long	1
	.long	0
	.long	0
	.long	0
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.quad	.LC33.k1
	.quad	.LC20.k1
	.long	41
	.long	1
	.long	1
	.long	8
	.long	0
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.quad	.LC34.k1
	.quad	.LC35.k1
	.long	40
	.long	2
	.long	0
	.long	8
	.long	0
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.weak	__gangway_cuda_gw_r_library_shift_thread_r8r8
	.align 32
	.type	__gangway_cuda_gw_r_library_shift_thread_r8r8, @object
	.size	__gangway_cuda_gw_r_library_shift_thread_r8r8, 64
__gangway_cuda_gw_r_library_shift_thread_r8r8:
	.quad	gw_cuda_program.k1
	.quad	0
	.long	1
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.long	1
	.zero	4
	.quad	__compound_literal.3.k1
	.section	.rodata
	.align 4
	.type	__compound_literal.3.k1, @object
	.size	__compound_literal.3.k1, 4
__compound_literal.3.k1:
	.zero	4
	.section	.rodata.str1.8
	.align 8
.LC36.k1:
	.ascii	"/* What CUDA has its own way of saying. */\n\n#define GW_KER"
	.ascii	"NEL(name, argument) extern \"C\" __global__ void name(argume"
	.ascii	"nt)\n#define GW_FUNCTION static __device__\n#define GW_INLIN"
	.ascii	"E static __device__ __forceinline__\n#define GW_SHARED __sha"
	.ascii	"red__\n#define GW_GLOBAL\n#define GW_CONSTANT const\n#define"
	.ascii	" GW_LANES _Pragma(\"unroll 1\")\n#define GW_DOUBLES\n#define"
	.ascii	" GW_OF_FLOAT(function) function##f\n#define GW_SLOTS_TYPE vo"
	.ascii	"id *\n#define GW_SLOTS 0\n\ntypedef void *gw_address;\n\n#de"
	.ascii	"fine gw_axis(v, d) ((d) == 0 ? v.x : (d) == 1 ? v.y : v.z)\n"
	.ascii	"#define gw_thread_at(d) gw_axis(threadIdx, d)\n#define gw_bl"
	.ascii	"ock_size(d) gw_axis(blockDim, d)\n#define gw_block_at(d) gw_"
	.ascii	"axis(blockIdx, d)\n#define gw_grid_size(d) gw_axis(gridDim, "
	.ascii	"d)\n\n#define gw_bits_of_float(x) ((unsigned)__float_as_int("
	.ascii	"x))\n#define gw_float_of_bits(x) __int_as_float((int)(x))\n#"
	.ascii	"define gw_bits_of_double(x) ((unsigned long)__double_as_long"
	.ascii	"long(x))\n#define gw_double_of_bits(x) __longlong_as_double("
	.ascii	"(long long)(x))\n#define gw_leading_zeros(x) __clzll((long l"
	.ascii	"ong)(x))\n#define gw_ones(x) __popcll(x)\n\n#if __CUDA_ARCH_"
	.ascii	"_ >= 350\n#define gw_read_only(address) __ldg(address)\n#els"
	.ascii	"e\n#define gw_read_only(address) (*(address))\n#endif\n\n/* "
	.ascii	"Atomics, which fault on a thread's own memory, and have no n"
	.ascii	"eed to be atomic there. */\n\n#define GW_ATOMIC(name, type, "
	.ascii	"native, operation, plain) \\\n    GW_INLINE type gw_atomic_#"
	.ascii	"#name(type *word, type x) { \\\n        if (!__isLocal(word)"
	.ascii	") return operation((native *)word, (native)x); \\\n        t"
	.ascii	"ype old = *word; \\\n        *word = plain; \\\n        retu"
	.ascii	"rn old; \\\n    }\n#define GW_ATOMICS(bits, type, native) \\"
	.ascii	"\n    GW_ATOMIC(swap##bits, type, native, atomicExch, x) \\\n"
	.ascii	"    GW_ATOMIC(add##bits, type, native, atomicAdd, old + x) \\"
	.ascii	"\n    GW_INLINE type gw_atomic_sub##bits(type *word, type x)"
	.ascii	" { return gw_atomic_add##bits(word, -x); } \\\n    GW_INLINE"
	.ascii	" type gw_atomic_load##bits(type *word) { return *(volatile t"
	.ascii	"ype *)word; } \\\n    GW_INLINE type gw_atomic_replace##bits"
	.ascii	"(type *word, type expected, type x) { \\\n        if (!__isL"
	.ascii	"ocal(word)) return atomi"
	.ascii	"cCAS((native *)word, (native)expected, (native)x); \\\n     "
	.ascii	"   *word = x; \\\n        return expected; \\\n    }\nGW_ATO"
	.ascii	"MICS(32, unsigned, unsigned)\nGW_ATOMICS(64, unsigned long, "
	.ascii	"unsigned long long)\nGW_ATOMIC(and32, unsigned, unsigned, at"
	.ascii	"omicAnd, old & x)\nGW_ATOMIC(or32, unsigned, unsigned, atomi"
	.ascii	"cOr, old | x)\nGW_ATOMIC(xor32, unsigned, unsigned, atomicXo"
	.ascii	"r, old ^ x)\nGW_ATOMIC(add_real32, float, float, atomicAdd, "
	.ascii	"old + x)\n#if __CUDA_ARCH__ >= 600\nGW_ATOMIC(add_real64, do"
	.ascii	"uble, double, atomicAdd, old + x)\n#else\nGW_INLINE double g"
	.ascii	"w_atomic_add_real64(double *word, double x) {\n    unsigned "
	.ascii	"long *bits = (unsigned long *)word, seen = gw_atomic_load64("
	.ascii	"bits), expected;\n    do expected = seen, seen = gw_atomic_r"
	.ascii	"eplace64(bits, expected, gw_bits_of_double(gw_double_of_bits"
	.ascii	"(expected) + x));\n    while (seen != expected);\n    return"
	.ascii	" gw_double_of_bits(seen);\n}\n#endif\n#define gw_fence() __t"
	.ascii	"hreadfence()\n\n/* Teams. A block is whole warps, and a work"
	.ascii	"er is one warp or else the whole block. */\n\n#define gw_wor"
	.ascii	"ker_is_warp() (blockDim.x == 32)\n#define gw_team_wait_gang("
	.ascii	") __syncthreads()\n#define gw_team_wait_worker() (gw_worker_"
	.ascii	"is_warp() ? __syncwarp() : __syncthreads())\n\ntemplate <cla"
	.ascii	"ss T> union gw_pieces {\n    T value;\n    unsigned piece[(s"
	.ascii	"izeof(T) + 3) / 4];\n};\n\n/* Gives the value from some lane"
	.ascii	"s up, or for 0 that of the warp's first lane. */\ntemplate <"
	.ascii	"class T> GW_INLINE T gw_shuffle(T x, int up) {\n    gw_piece"
	.ascii	"s<T> all = {x};\n    for (unsigned i = 0; i < sizeof all / 4"
	.ascii	"; i++)\n        all.piece[i] = up ? __shfl_down_sync(~0u, al"
	.ascii	"l.piece[i], up) : __shfl_sync(~0u, all.piece[i], 0);\n    re"
	.ascii	"turn all.value;\n}\n\n/* Room for one value of each warp. */"
	.ascii	"\ntemplate <class T> GW_INLINE T *gw_slots() {\n    __shared"
	.ascii	"__ T slots[32];\n    return slots;\n}\n\n#define gw_reduce(i"
	.ascii	"n_warp, T, x, other, combined) \\\n    do { \\\n        for "
	.ascii	"(int gw_up = 16; gw_up > 0; gw_up /= 2) other = gw_shuffle(x"
	.ascii	", gw_up), x = combined; \\\n        if (in_warp) { \\\n     "
	.ascii	"       x = gw_shuffle(x, 0); \\\n            break; \\\n    "
	.ascii	"    } \\\n        if (gw"
	.ascii	"_thread() % 32 == 0) gw_slots<T>()[gw_thread() / 32] = x; \\"
	.ascii	"\n        __syncthreads(); \\\n        x = gw_slots<T>()[0];"
	.ascii	" \\\n        for (int gw_warp = 1; gw_warp < gw_threads() / "
	.ascii	"32; gw_warp++) other = gw_slots<T>()[gw_warp], x = combined;"
	.ascii	" \\\n        __syncthreads(); \\\n    } while (0)\n#define g"
	.ascii	"w_team_reduce_gang(context, T, x, other, combined) gw_reduce"
	.ascii	"(gw_threads() == 32, T, x, other, combined)\n#define gw_team"
	.ascii	"_reduce_worker(context, T, x, other, combined) gw_reduce(gw_"
	.ascii	"worker_is_warp(), T, x, other, combined)\n\n#define gw_broad"
	.ascii	"cast(in_warp, T, x) \\\n    do { \\\n        if (in_warp) { "
	.ascii	"\\\n            x = gw_shuffle(x, 0); \\\n            break;"
	.ascii	" \\\n        } \\\n        if (gw_thread() == 0) *gw_slots<T"
	.ascii	">() = x; \\\n        __syncthreads(); \\\n        x = *gw_sl"
	.ascii	"ots<T>(); \\\n        __syncthreads(); \\\n    } while (0)\n"
	.ascii	"#define gw_team_broadcast_gang(context, T, x) gw_broadcast(g"
	.ascii	"w_threads() == 32, T, x)\n#define gw_team_broadcast_worker(c"
	.ascii	"ontext, T, x) gw_broadcast(gw_worker_is_warp(), T, x)\n\n/* "
	.ascii	"What all GPUs share. A program may join files from several r"
	.ascii	"eleases under the newest prelude, so\n * nothing here or abo"
	.ascii	"ve may go away, or change its meaning. */\n\ntypedef struct "
	.ascii	"gw_header { long device_type, table, log, lock, stack, stack"
	.ascii	"_bytes; } gw_header;\n\n/* Where code is running. */\ntypede"
	.ascii	"f struct gw_place {\n    gw_header header;\n    GW_SLOTS_TYP"
	.ascii	"E slots;\n    long stack_used;\n    long gang[3], gangs[3]; "
	.ascii	"/* 0 of 1, unless gangs each run a whole region */\n} gw_pla"
	.ascii	"ce;\n\n/* Types that kernels can only hold. */\ntypedef stru"
	.ascii	"ct gw_wide { long low, high; } __attribute__((aligned(16))) "
	.ascii	"gw_wide;\ntypedef struct gw_wide_pair { gw_wide re, im; } gw"
	.ascii	"_wide_pair;\nstruct gw_unknown;\n\n#define gw_lane() ((long)"
	.ascii	"gw_thread_at(0))\n#define gw_lanes() ((long)gw_block_size(0)"
	.ascii	")\n#define gw_worker() ((long)gw_thread_at(1))\n#define gw_w"
	.ascii	"orkers() ((long)gw_block_size(1))\n#define gw_thread() ((lon"
	.ascii	"g)((gw_thread_at(2) * gw_block_size(1) + gw_thread_at(1)) * "
	.ascii	"gw_block_size(0) + gw_thread_at(0)))\n#define gw_threads() ("
	.ascii	"(long)(gw_block_size("
	.ascii	"0) * gw_block_size(1) * gw_block_size(2)))\n#define gw_block"
	.ascii	"() (((long)gw_block_at(2) * (long)gw_grid_size(1) + (long)gw"
	.ascii	"_block_at(1)) * (long)gw_grid_size(0) + (long)gw_block_at(0)"
	.ascii	")\n#define gw_blocks() ((long)gw_grid_size(0) * (long)gw_gri"
	.ascii	"d_size(1) * (long)gw_grid_size(2))\n#define gw_first(d) ((lo"
	.ascii	"ng)gw_block_at(d) * gw_block_size(d) + gw_thread_at(d))\n#de"
	.ascii	"fine gw_stride(d) ((long)gw_grid_size(d) * gw_block_size(d))"
	.ascii	"\n\nGW_INLINE gw_place gw_new_place(gw_header header, GW_SLO"
	.ascii	"TS_TYPE slots) {\n    gw_place place = {header, slots, 0, {0"
	.ascii	", 0, 0}, {1, 1, 1}};\n    return place;\n}\n#define gw_enter"
	.ascii	"(header) gw_new_place(header, GW_SLOTS)\n\nGW_INLINE int gw_"
	.ascii	"on_device(gw_place context, int type) { return type == 3 /* "
	.ascii	"not_host */ || type == context.header.device_type; }\n#defin"
	.ascii	"e gw_table(context, index) (((GW_GLOBAL long *)context.heade"
	.ascii	"r.table)[index])\n\n/* Gangs that each run a whole region. *"
	.ascii	"/\n\nGW_INLINE gw_place gw_gang(gw_place context, long numbe"
	.ascii	"r, long x, long y, long z) {\n    context.gang[0] = number %"
	.ascii	" x, context.gang[1] = number / x % y, context.gang[2] = numb"
	.ascii	"er / x / y;\n    context.gangs[0] = x, context.gangs[1] = y,"
	.ascii	" context.gangs[2] = z;\n    return context;\n}\n#define gw_g"
	.ascii	"ang_number(context, dim) context.gang[dim]\n#define gw_gang_"
	.ascii	"count(context, dim) context.gangs[dim]\n\nGW_INLINE long gw_"
	.ascii	"chunk_of(long gangs, long trips, long asked) {\n    return g"
	.ascii	"angs > 1 && asked > 0 ? asked : trips > gangs ? (trips - 1) "
	.ascii	"/ gangs + 1 : 1;\n}\n#define gw_chunk(context, dim, trips, a"
	.ascii	"sked) gw_chunk_of(context.gangs[dim], trips, asked)\n\n/* Th"
	.ascii	"e stacks in global memory. A team uses that of its first thr"
	.ascii	"ead. */\n\nGW_INLINE long gw_stack_top(gw_place context, lon"
	.ascii	"g number_in_team) {\n    return context.header.stack + (gw_b"
	.ascii	"lock() * gw_threads() + gw_thread() - number_in_team) * cont"
	.ascii	"ext.header.stack_bytes + context.stack_used;\n}\nGW_INLINE g"
	.ascii	"w_place gw_push(gw_place context, long bytes) {\n    context"
	.ascii	".stack_used += bytes > 0 ? (bytes + 15) & -16L : 0;\n    ret"
	.ascii	"urn context;\n}\nGW_INLINE long gw_stack_used(gw_place cont"
	.ascii	"ext) { return context.stack_used; }\nGW_INLINE long gw_stack"
	.ascii	"_overflows(gw_place context) { return context.stack_used > c"
	.ascii	"ontext.header.stack_bytes; }\n\n/* The lock, for atomics tha"
	.ascii	"t are wider than a word. */\n\nGW_INLINE int gw_try_lock(gw_"
	.ascii	"place context) {\n    int held = gw_atomic_replace32((GW_GLO"
	.ascii	"BAL unsigned *)context.header.lock, 0u, 1u) == 0;\n    gw_fe"
	.ascii	"nce();\n    return held;\n}\nGW_INLINE void gw_unlock(gw_pla"
	.ascii	"ce context) {\n    gw_fence();\n    gw_atomic_swap32((GW_GLO"
	.ascii	"BAL unsigned *)context.header.lock, 0u);\n}\n\n/* The log. T"
	.ascii	"o open a record gives the address of its items, or 0 if ther"
	.ascii	"e is no room. */\n\nGW_INLINE void gw_log_word(long at, long"
	.ascii	" word) { *(GW_GLOBAL long *)at = word; }\nGW_INLINE void gw_"
	.ascii	"log_literal(long at, GW_CONSTANT char *text) {\n    for (lon"
	.ascii	"g i = 0; (((GW_GLOBAL char *)at)[i] = text[i]) != 0; i++) {}"
	.ascii	"\n}\nGW_INLINE long gw_log_open(gw_place context, int kind, "
	.ascii	"long bytes) {\n    GW_GLOBAL unsigned *used = (GW_GLOBAL uns"
	.ascii	"igned *)context.header.log, *capacity = used + 1, *failed = "
	.ascii	"used + 2;\n    if (kind != 0) gw_atomic_swap32(failed, 1u);\n"
	.ascii	"    if (gw_atomic_load32(used) > *capacity) return 0;\n    l"
	.ascii	"ong at = gw_atomic_add32(used, (unsigned)(bytes > *capacity "
	.ascii	"? *capacity + 8 : bytes)), record = context.header.log + 16 "
	.ascii	"+ at;\n    if (at < *capacity) gw_log_word(record, at + byte"
	.ascii	"s <= *capacity ? bytes + ((long)kind << 32) : 0);\n    retur"
	.ascii	"n at + bytes <= *capacity ? record + 8 : 0;\n}\n\n/* Arithme"
	.ascii	"tic. The integer functions take any width in 64 bits. */\n\n"
	.ascii	"#define gw_inf() gw_float_of_bits(0x7f800000u)\n#define gw_n"
	.ascii	"an() gw_float_of_bits(0x7fc00000u)\n\n#define GW_ORDERED(nam"
	.ascii	"e, T) \\\n    GW_INLINE T gw_min_##name(T x, T y) { return x"
	.ascii	" < y ? x : y; } \\\n    GW_INLINE T gw_max_##name(T x, T y) "
	.ascii	"{ return x > y ? x : y; }\n#define GW_REAL(T, f) \\\n    GW_"
	.ascii	"ORDERED(T, T) \\\n    typedef struct gw_complex_##T { T re, "
	.ascii	"im; } gw_complex_##T; \\\n    GW_INLINE T gw_square##f(T x) "
	.ascii	"{ return x * x; } \\\n    GW_INLINE T gw_powi##f(T x, int n)"
	.ascii	" { \\\n        T power = 1; \\\n        for (unsigned left ="
	.ascii	" n < 0 ? -("
	.ascii	"unsigned)n : n; left; left /= 2, x *= x) power = left % 2 ? "
	.ascii	"power * x : power; \\\n        return n < 0 ? 1 / power : po"
	.ascii	"wer; \\\n    }\nGW_ORDERED(int, int)\nGW_ORDERED(long, long)"
	.ascii	"\nGW_ORDERED(ulong, unsigned long)\nGW_REAL(float, f)\n#ifde"
	.ascii	"f GW_DOUBLES\nGW_REAL(double, )\n#endif\n\nGW_INLINE unsigne"
	.ascii	"d long gw_popcount(unsigned long x, int bits) { return gw_on"
	.ascii	"es(x); }\nGW_INLINE unsigned long gw_parity(unsigned long x,"
	.ascii	" int bits) { return gw_ones(x) & 1; }\nGW_INLINE unsigned lo"
	.ascii	"ng gw_clz(unsigned long x, int bits) { return gw_leading_zer"
	.ascii	"os(x) - (64 - bits); }\nGW_INLINE unsigned long gw_ctz(unsig"
	.ascii	"ned long x, int bits) { return gw_ones((x & -x) - 1); }\nGW_"
	.ascii	"INLINE unsigned long gw_ffs(unsigned long x, int bits) { ret"
	.ascii	"urn x ? gw_ctz(x, bits) + 1 : 0; }\nGW_INLINE unsigned long "
	.ascii	"gw_clrsb(unsigned long x, int bits) { return gw_clz(x >> (bi"
	.ascii	"ts - 1"
	.string	") ? ~x & (~0ul >> (64 - bits)) : x, bits) - 1; }\nGW_INLINE unsigned long gw_bswap(unsigned long x, int bits) {\n    unsigned long swapped = 0;\n    for (int done = 0; done < bits; done += 8) swapped = swapped << 8 | (x >> done & 0xff);\n    return swapped;\n}\n"
	.align 8
.LC37.k1:
	.ascii	"\n/* Kernels generated by Gangway. */\n\n#ifndef GW_TABLE_c2"
	.ascii	"ac7efd8df24a7f\n#define GW_TABLE_c2ac7efd8df24a7f 0\n#endif\n"
	.ascii	"#define gw_table_c2ac7efd8df24a7f(context, index) gw_table(c"
	.ascii	"ontext, GW_TABLE_c2ac7efd8df24a7f + index)\n\nstruct library"
	.ascii	"_fill_25_0_arguments__c2ac7efd8df24a7f;\nstruct vector__c2ac"
	.ascii	"7efd8df24a7f;\nstruct library_sum_40_1_arguments__c2ac7efd8d"
	.ascii	"f24a7f;\nstruct library_sum_40_2_arguments__c2ac7efd8df24a7f"
	.ascii	";\nstruct library_fill_25_0_arguments__c2ac7efd8df24a7f {\n "
	.ascii	"   gw_header header_;\n    gw_address v_;\n    gw_address li"
	.ascii	"brary_offset_;\n};\nstruct vector__c2ac7efd8df24a7f {\n    i"
	.ascii	"nt n_;\n    double *values_;\n};\nstruct library_sum_40_1_ar"
	.ascii	"guments__c2ac7efd8df24a7f {\n    gw_header header_;\n    lon"
	.ascii	"g i_trips_;\n    gw_address x_;\n    gw_address sum_partials"
	.ascii	"_;\n};\nstruct library_sum_40_2_arguments__c2ac7efd8df24a7f "
	.ascii	"{\n    gw_header header_;\n    gw_address sum_;\n    long su"
	.ascii	"m_partials_count_;\n    gw_address sum_partials_;\n};\nGW_FU"
	.ascii	"NCTION double gw_f_library_shift_c2ac7efd8df24a7f(gw_place c"
	.ascii	"ontext_, double x_, double *library_offset_);\nGW_FUNCTION d"
	.ascii	"ouble gw_r_library_shift_thread_r8r8(gw_place context_, doub"
	.ascii	"le x_);\n\n#line 13 \"library.c\"\nGW_FUNCTION double gw_f_l"
	.ascii	"ibrary_shift_c2ac7efd8df24a7f(gw_place context_, double x_, "
	.ascii	"double *library_offset_) {\n#line 13\nreturn x_ + library_of"
	.ascii	"fset_[0];\n}\n\n#ifndef GW_DEFINED_gw_r_library_shift_thread"
	.ascii	"_r8r8\n#define GW_DEFINED_gw_r_library_shift_thread_r8r8\n#l"
	.ascii	"ine "
	.string	"13 \"library.c\"\nGW_FUNCTION double gw_r_library_shift_thread_r8r8(gw_place context_, double x_) {\n#line 13\ndouble value_ = gw_f_library_shift_c2ac7efd8df24a7f(context_, x_, (double *)gw_table_c2ac7efd8df24a7f(context_, 1));\n#line 13\nreturn value_;\n}\n#endif\n"
	.align 8
.LC38.k1:
	.ascii	"\n#line 26 \"library.c\"\nGW_KERNEL(gw_k_library_fill_25_0_c"
	.ascii	"2ac7efd8df24a7f, struct library_fill_25_0_arguments__c2ac7ef"
	.ascii	"d8df24a7f arguments_) {\n#line 26\ngw_place context_ = gw_en"
	.ascii	"ter(arguments_.header_);\n#line 26\nstruct vector__c2ac7efd8"
	.ascii	"df24a7f *v_ = (struct vector__c2ac7efd8df24a7f *)arguments_."
	.ascii	"v_;\n#line 26\ndouble *library_offset_ = (double *)arguments"
	.ascii	"_.library_offset_;\n#line 26\nint i_limit_ = v_->n_;\n#line "
	.ascii	"26\nlong i_trips_ = 0 < i_limit_ ? (long)i_limit_ : 0L;\n#li"
	.ascii	"ne 26\n{\n#line 26\nGW_LANES for (long i_at_ = gw_first(0); "
	.ascii	"i_at_ < i_trips_; i_at_ += gw_stride(0)) {\n#line 26\nint i_"
	.ascii	" = (int)i_at_;\n#line 27\n{\n#line 27\ndouble t_ = gw_f_libr"
	.ascii	"ary_shift_c2ac7efd8df24a7f(context_, (double)i_, library_off"
	.ascii	"set_);\n#line 27\nv_->values_[i_] = t_;\n}\n}\n}\n}\n\n#line"
	.ascii	" 41 \"library.c\"\nGW_KERNEL(gw_k_library_sum_40_1_c2ac7efd8"
	.ascii	"df24a7f, struct library_sum_40_1_arguments__c2ac7efd8df24a7f"
	.ascii	" arguments_) {\n#line 41\ngw_place context_ = gw_enter(argum"
	.ascii	"ents_.header_);\n#line 41\nlong i_trips_ = arguments_.i_trip"
	.ascii	"s_;\n#line 41\ndouble *x_ = (double *)arguments_.x_;\n#line "
	.ascii	"41\ndouble *sum_partials_ = (double *)arguments_.sum_partial"
	.ascii	"s_;\n#line 41\ndouble sum_;\n#line 41\ndouble sum__2;\n#line"
	.ascii	" 41\nsum_ = 0.0;\n#line 41\n{\n#line 41\nfor (long i_at_ = g"
	.ascii	"w_first(0); i_at_ < i_trips_; i_at_ += gw_stride(0)) {\n#lin"
	.ascii	"e 41\nint i_ = (int)i_at_;\n#line 42\n{\n#line 42\nsum_ = su"
	.ascii	"m_ + gw_read_only(x_ + i_);\n}\n}\n}\n#line 42\nsum__2 = sum"
	.ascii	"_;\n#line 42\ndouble total_ = sum__2;\n#line 42\ndouble othe"
	.ascii	"r_ = total_;\n#line 42\ngw_team_reduce_gang(context_, double"
	.ascii	", total_, other_, total_ + other_);\n#line 42\nif (gw_thread"
	.ascii	"() == 0L) {\n#line 42\nsum_partials_[gw_block()] = total_;\n"
	.ascii	"}\n}\n\n#line 40 \"library.c\"\nGW_KERNEL(gw_k_library_sum_4"
	.ascii	"0_2_c2ac7efd8df24a7f, struct library_sum_40_2_arguments__c2a"
	.ascii	"c7efd8df24a7f arguments_) {\n#line 40\ngw_place context_ = g"
	.ascii	"w_enter(arguments_.header_);\n#line 40\ndouble *sum_ = (doub"
	.ascii	"le *)arguments_.sum_;\n#line 40\nlong sum_partials_count_ = "
	.ascii	"arguments_.sum_partials_count_;\n#line 40\ndouble *sum_parti"
	.ascii	"als_ = (double *)arguments_.sum_partials_;\n#line "
	.ascii	"40\ndouble sum__2;\n#line 40\ndouble before_;\n#line 40\nsum"
	.ascii	"__2 = sum_[0];\n#line 40\nbefore_ = sum__2;\n#line 40\n{\n#l"
	.ascii	"ine 40\ndouble total_ = 0.0;\n#line 40\n{\n#line 40\nlong bl"
	.ascii	"ock_limit_ = sum_partials_count_;\n#line 40\nlong block_trip"
	.ascii	"s_ = 0L < block_limit_ ? block_limit_ : 0L;\n#line 40\ndoubl"
	.ascii	"e total__2;\n#line 40\ndouble total__3;\n#line 40\ntotal__2 "
	.ascii	"= 0.0;\n#line 40\n{\n#line 40\nGW_LANES for (long block_at_ "
	.ascii	"= gw_thread(); block_at_ < block_trips_; block_at_ += gw_thr"
	.ascii	"eads()) {\n#line 40\nlong block_ = block_at_;\n#line 40\n{\n"
	.ascii	"#line 40\ntotal__2 = total__2 + sum_partials_[block_];\n}\n}"
	.ascii	"\n}\n#line 40\ntotal__3 = total__2;\n#line 40\ndouble total_"
	.ascii	"_4 = total__3;\n#line 40\ndouble other_ = total__4;\n#line 4"
	.ascii	"0\ngw_team_reduce_gang(context_, double, total__4, other_, t"
	.ascii	"otal__4 + other_);\n#line 40\ntotal_ = total_ + total__4;\n}"
	.ascii	"\n#line 40\n"
	.string	"sum__2 = sum__2 + total_;\n}\n#line 40\ngw_team_wait_gang();\n#line 40\nif (gw_thread() == 0L) {\n#line 40\nif (sum__2 != before_ || (int)(gw_bits_of_double(sum__2) >> 63) != 0 != ((int)(gw_bits_of_double(before_) >> 63) != 0)) {\n#line 40\nsum_[0] = sum__2;\n}\n}\n}\n"
	.section	.data.rel.ro
	.align 32
	.type	gw_cuda_program.k1, @object
	.size	gw_cuda_program.k1, 136
gw_cuda_program.k1:
	.long	2
	.long	0
	.long	0
	.zero	4
	.quad	.LC14.k1
	.quad	.LC36.k1
	.quad	.LC37.k1
	.quad	.LC38.k1
	.long	256
	.long	3
	.long	0
	.long	1
	.quad	__compound_literal.0.k1
	.quad	0
	.quad	.LC31.k1
	.quad	__compound_literal.1.k1
	.quad	__gangway_globals_c2ac7efd8df24a7f
	.quad	0
	.quad	0
	.quad	0
	.quad	__compound_literal.2.k1
	.local	__compound_literal.2.k1
	.comm	__compound_literal.2.k1,8,8
	.section	.data.rel.ro.local
	.align 16
	.type	__compound_literal.1.k1, @object
	.size	__compound_literal.1.k1, 24
__compound_literal.1.k1:
	.quad	.LC13.k1
	.quad	8
	.long	0
	.zero	4
	.align 32
	.type	__compound_literal.0.k1, @object
	.size	__compound_literal.0.k1, 192
__compound_literal.0.k1:
	.quad	.LC32.k1
	.quad	.LC20.k1
	.long	26
	.long	1
	.long	0
	.long	0
	.long	0
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.quad	.LC33.k1
	.quad	.LC20.k1
	.long	41
	.long	1
	.long	1
	.long	8
	.long	0
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.quad	.LC34.k1
	.quad	.LC35.k1
	.long	40
	.long	2
	.long	0
	.long	8
	.long	0
	.zero	4
	.quad	0
	.long	0
	.zero	4
	.quad	0
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0.k1:
	.quad	0
	.quad	-1
	.align 16
.LC1.k1:
	.quad	1
	.quad	1
	.align 16
.LC4.k1:
	.quad	2
	.quad	1
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC6.k1:
	.long	0
	.long	1075838976
	.align 8
.LC7.k1:
	.long	0
	.long	1093664768
	.align 8
.LC8.k1:
	.long	0
	.long	1073217536
	.align 8
.LC9.k1:
	.long	2061584302
	.long	1072672276
	.section	.rodata.cst16
	.align 16
.LC10.k1:
	.long	0
	.long	1
	.long	2
	.long	3
	.align 16
.LC11.k1:
	.long	4
	.long	4
	.long	4
	.long	4
	.section	.rodata.cst8
	.align 8
.LC12.k1:
	.long	1374389535
	.long	1073028792
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
