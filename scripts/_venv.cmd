@echo off
rem Called by the other scripts: finds a Python to run _venv.py, which sets up .venv.
setlocal
set "installed=%~dp0..\.venv\Scripts\python.exe"
if not exist "%installed%" goto find_python
"%installed%" "%~dp0_venv.py" --check run 2>nul
if "%errorlevel%"=="0" exit /b 0

:find_python
rem Each is run, not just looked up: without Python, Windows has a python.exe that only points to its store.
set "candidate=%PYTHON%"
call :try_candidate
if "%errorlevel%"=="0" goto set_up
set "candidate=py"
call :try_candidate
if "%errorlevel%"=="0" goto set_up
set "candidate=python"
call :try_candidate
if "%errorlevel%"=="0" goto set_up
echo Crescent Race needs Python 3.11 or newer. Install it, or name it in PYTHON. 1>&2
exit /b 1

:set_up
"%candidate%" "%~dp0_venv.py" run
exit /b %errorlevel%

:try_candidate
if not defined candidate exit /b 1
"%candidate%" -c "import sys; sys.exit(sys.hexversion < 0x030B0000)" >nul 2>nul
exit /b %errorlevel%
