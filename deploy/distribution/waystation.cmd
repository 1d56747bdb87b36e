@echo off
rem The waystation command for Windows. It leaves the sizes of the JVM to Java and to JAVA_OPTS.
rem There are no blocks in parentheses, because a path such as "Program Files (x86)" would end them.
setlocal DisableDelayedExpansion

set "JAVA="
if defined JAVA_HOME goto from_java_home
for %%J in (java.exe) do set "JAVA=%%~$PATH:J"
if defined JAVA goto run
echo waystation: Java is not installed; install JDK 17 or later, or set JAVA_HOME>&2
exit /b 1

:from_java_home
set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JAVA%" goto run
echo waystation: JAVA_HOME leads to "%JAVA%", which is missing; point it at a JDK, 17 or later>&2
exit /b 1

:run
"%JAVA%" %JAVA_OPTS% -jar "%~dp0..\lib\waystation.jar" %*
exit /b %ERRORLEVEL%
