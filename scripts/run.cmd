@echo off
rem Set up if need be, then serve and open the browser. Flags go to `newmarket serve`.
setlocal
cd /d "%~dp0.."
rem A .venv counts only once an install has finished in it, and while its Python is still there.
if not exist .venv\installed-versions goto make
if not exist .venv\Scripts\python.exe goto make
.venv\Scripts\python.exe -c "pass" >nul 2>&1
if errorlevel 1 goto make
fc /b pyproject.toml .venv\installed-project >nul 2>&1
if errorlevel 1 goto install
fc /b constraints.txt .venv\installed-versions >nul 2>&1
if errorlevel 1 goto install
goto serve

:make
rem The versions that every pin has a wheel for come first. A later one is worth a try when there is no other.
set "base="
for %%v in (3.15 3.14 3.13 3.12 3.11) do call :consider py -%%v
call :consider python
call :consider py -3
if not defined base (
  echo Newmarket League needs Python 3.11 to 3.15, from python.org.
  goto failed
)
%base% -m venv --clear .venv
if errorlevel 1 goto failed

:install
echo Installing into .venv. This needs the internet, once.
if exist .venv\installed-versions del .venv\installed-versions
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check --only-binary :all: --constraint constraints.txt --editable .
if errorlevel 1 (
  echo Installing failed. It needs the internet, and Python 3.11 to 3.15. Mend that and run this again: it will start afresh.
  goto failed
)
copy /y pyproject.toml .venv\installed-project >nul
copy /y constraints.txt .venv\installed-versions >nul

:serve
.venv\Scripts\python.exe manage.py serve --open %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1

:consider
if defined base exit /b 0
%* -c "import sys; sys.exit(sys.hexversion < 0x30B0000)" >nul 2>&1
if "%errorlevel%"=="0" set "base=%*"
exit /b 0
