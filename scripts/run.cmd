@echo off
rem Set up if need be, then serve and open the browser. Flags go to `newmarket serve`.
setlocal
cd /d "%~dp0.."
if not exist .venv\Scripts\python.exe goto make
fc /b pyproject.toml .venv\installed-project >nul 2>&1
if errorlevel 1 goto install
fc /b constraints.txt .venv\installed-versions >nul 2>&1
if errorlevel 1 goto install
goto serve

:make
set "base=py -3"
%base% -c "import sys; sys.exit(sys.hexversion < 0x30B0000)" >nul 2>&1
if errorlevel 1 set "base=python"
%base% -c "import sys; sys.exit(sys.hexversion < 0x30B0000)" >nul 2>&1
if errorlevel 1 (
  echo Newmarket League needs Python 3.11 or later, from python.org.
  goto failed
)
%base% -m venv --clear .venv
if errorlevel 1 goto failed

:install
echo Installing into .venv. This needs the internet, once.
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
if errorlevel 1 goto failed
copy /y pyproject.toml .venv\installed-project >nul
copy /y constraints.txt .venv\installed-versions >nul

:serve
.venv\Scripts\python.exe manage.py serve --open %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
