C     Routines with no explicit interface, for fortran_calls.f90.
      SUBROUTINE ISCALE(IX, N, K)
C$ACC ROUTINE SEQ
      DIMENSION IX(*)
      DO 10 I = 1, N
         IX(I) = IX(I) * K
   10 CONTINUE
      END

      FUNCTION ISUM(IX, N)
C$ACC ROUTINE SEQ
      DIMENSION IX(N)
      ISUM = 0
      DO 10 I = 1, N
         ISUM = ISUM + IX(I)
   10 CONTINUE
      RETURN
      END
