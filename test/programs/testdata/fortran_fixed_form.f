! flags: -std=legacy -Wno-tabs -Wno-line-truncation
C     Fixed form, implicit typing, common blocks and labels.
      INCLUDE 'check.inc'

      BLOCK DATA
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      INCLUDE 'support/common.inc'
      DATA SCALE, KOUNT /2.0D0, 3/
      END

      PROGRAM FIXED
      USE CHECKS
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      INCLUDE 'support/common.inc'
      DIMENSION LIST(N), FLAT((N + 1) * M), IPAIR(2, N / 2)
      INTEGER*2 SHORT(N)
      EQUIVALENCE (U, FLAT), (LIST, IPAIR)
      SQUARE(X) = X * X

C$ACC PARALLEL LOOP
C     A comment between the lines of a directive.
C$ACC&  COLLAPSE(2)
c$acc+  COPYOUT(U)
      DO 10 J = 1, M
      DO 10 I = 0, N
         U(I, J) = SCALE * I                                            00000100
*        and one between those of a statement
     1           + SQUARE(DBLE(J))                                      00000110
   10 CONTINUE
      CALL CHECK('shared end', SAME(U(7, 3), 23D0))
      CALL CHECK('equivalence', SAME(FLAT(N + 3), 6D0))

      TOTAL = 0
*$ACC PARALLEL LOOP REDUCTION(+:TOTAL)                                  00000200
      D O 2 0 I = 0 , N
   20 TO TAL = TOT AL + U(I, 1)
      CALL CHECK('blanks', SAME(TOTAL, DBLE((N + 1)**2)))

!$acc parallel loop copyout(list, short)
	do 60 i = 1, n
	  short(i) = int(i,
	1   2)
	  if (i - 30) 30, 40, 50
30	  list(i) = -1
	  go to 60
40	  list(i) = 0
	  go to 60
50	  list(i) = 1
60	continue
!$acc end parallel loop
      CALL CHECK('arithmetic if', SUM(LIST) .EQ. 1 .AND. LIST(30).EQ.0)
      CALL CHECK('tabs', SHORT(N) .EQ. N)

C$ACC KERNELS
      DO 90 I = 1, N / 2
     0   GO TO (70, 80), MOD(I, 3)
         IPAIR(1, I) = 0
         GO TO 90
   70    IPAIR(1, I) = 10
         GO TO 90
   80    IPAIR(1, I) = 20
   90 CONTINUE
C$ACC END KERNELS
      CALL CHECK('computed go to', ALL(LIST(1:5:2) .EQ. (/10, 20, 0/)))

      CALL ADD(U(0, 2), N + 1)
      CALL CHECK('common', SAME(U(5, 2), 17D0))
      CALL CHECK('other columns', SAME(U(0, 3), 9D0))
      CALL HALVE
      CALL CHECK('a common block in a clause', SAME(U(5, 2), 8.5D0))
      CALL FINISH
      END

C     The block has other names here.
      SUBROUTINE ADD(V, LENGTH)
      REAL*8 V(*), W, FACTOR
      COMMON /FIELD/ W(61 * 17), FACTOR, K
C$ACC PARALLEL LOOP COPY(V(1:LENGTH))
      DO 10 I = 1, LENGTH
   10 V(I) = V(I) + K
      RETURN
      END

      SUBROUTINE HALVE
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      INCLUDE 'support/common.inc'
C$ACC DATA COPY(/FIELD/)
C$ACC PARALLEL LOOP PRESENT(U)
      DO 20 J = 1, M
C$ACC LOOP VECTOR
         DO 10 I = 0, N
            U(I, J) = U(I, J) / SCALE
   10    END DO
   20 CONTINUE
C$ACC END DATA
      END
