@echo off
rem What the launchers for Windows share:  call launch.cmd MODULE JAR  sets JAVA and JAR, or fails.
rem In the release archive the JAR is in lib. In a checkout it is in MODULE\target, and is built if it is missing.
rem There are no blocks in parentheses, because a path such as "Program Files (x86)" would end them.

set "JAVA="
if defined JAVA_HOME goto from_java_home
for %%J in (java.exe) do set "JAVA=%%~$PATH:J"
if defined JAVA goto find_jar
echo %~n2: Java is not installed; install JDK 17 or later, or set JAVA_HOME>&2
exit /b 1

:from_java_home
set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JAVA%" goto find_jar
echo %~n2: JAVA_HOME leads to "%JAVA%", which is missing; point it at a JDK, 17 or later>&2
exit /b 1

:find_jar
set "JAR=%~dp0..\..\lib\%2"
if exist "%~dp0..\..\%1\pom.xml" goto in_checkout
if exist "%JAR%" exit /b 0
echo %~n2: "%JAR%" is missing; unpack the whole archive>&2
exit /b 1

:in_checkout
set "JAR=%~dp0..\..\%1\target\%2"
if exist "%JAR%" exit /b 0
echo %~n2: building %1\target\%2>&2
pushd "%~dp0..\.."
call mvn -q -B -pl %1 -am package -Dmaven.test.skip=true -Danimal.sniffer.skip=true -Denforcer.skip=true <nul >&2
popd
if exist "%JAR%" exit /b 0
echo %~n2: the build failed; it needs Maven, as mvn on the PATH>&2
exit /b 1
