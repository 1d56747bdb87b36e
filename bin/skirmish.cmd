@echo off
rem The example game, for Windows.
setlocal DisableDelayedExpansion
call "%~dp0lib\launch.cmd" examples skirmish.jar
if errorlevel 1 exit /b 1
"%JAVA%" %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
