@echo off
rem Runs nimlab teach, with its files in this folder. The log goes to a file, so that the window
rem keeps showing what a teacher needs. After a failure it stays open, so that the cause can be read.
title nimlab
pushd "%~dp0"
if not exist nimlab.exe goto packed
.\nimlab.exe teach %* >>nimlab.log
if not errorlevel 1 exit /b
echo nimlab has stopped. If it is running in another window, press Enter in that one.
pause
exit /b 1

:packed
echo Unpack the archive first: right-click it, choose Extract All, and start nimlab there.
pause
exit /b 1
