AC_INIT([energy], [1])
AC_PROG_CC
AC_PROG_FC
AC_CHECK_FUNC([acc_get_num_devices], [], [AC_MSG_ERROR([the C compiler lacks OpenACC])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
