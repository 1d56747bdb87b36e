@echo off
rem The real-time example game, for Windows.
setlocal DisableDelayedExpansion
call "%~dp0lib\launch.cmd" examples\arena arena.jar
if errorlevel 1 exit /b 1
"%JAVA%" %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
