; Installs for one user, so it needs no administrator. package.sh gives VERSION, FILES and OUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
Name "Assize ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Assize"

!include MUI2.nsh
!include WinMessages.nsh
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Assize"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Assize.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ChangePath FLAGS
  nsExec::ExecToLog '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -ExecutionPolicy Bypass -File "$INSTDIR\path.ps1" ${FLAGS}'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)'
!macroend

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Assize.lnk" "$INSTDIR\Assize.exe"
  WriteRegStr HKCU "Software\Classes\.assize" "" "Assize.Benchmark"
  WriteRegStr HKCU "Software\Classes\Assize.Benchmark" "" "Assize benchmark"
  WriteRegStr HKCU "Software\Classes\Assize.Benchmark\DefaultIcon" "" "$INSTDIR\Assize.exe,0"
  WriteRegStr HKCU "Software\Classes\Assize.Benchmark\shell\open\command" "" '"$INSTDIR\Assize.exe" "%1"'
  WriteRegStr HKCU "${ENTRY}" DisplayName "Assize"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\Assize.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  !insertmacro ChangePath ""
  !insertmacro TellExplorer
SectionEnd

; It removes only what was installed. Benchmarks, backups and settings stay.
Section Uninstall
  !insertmacro ChangePath -Remove
  Delete "$SMPROGRAMS\Assize.lnk"
  DeleteRegKey HKCU "Software\Classes\.assize"
  DeleteRegKey HKCU "Software\Classes\Assize.Benchmark"
  DeleteRegKey HKCU "${ENTRY}"
  RMDir /r "$INSTDIR\docs"
  Delete "$INSTDIR\bin\assize.exe"
  RMDir "$INSTDIR\bin"
  Delete "$INSTDIR\Assize.exe"
  Delete "$INSTDIR\README.md"
  Delete "$INSTDIR\CHANGELOG.md"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$INSTDIR\path.ps1"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  !insertmacro TellExplorer
SectionEnd
