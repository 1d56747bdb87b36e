@echo off
rem The waystation command for Windows. It leaves the sizes of the JVM to Java and to JAVA_OPTS.
setlocal DisableDelayedExpansion
call "%~dp0lib\launch.cmd" cli waystation.jar
if errorlevel 1 exit /b 1
"%JAVA%" %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
