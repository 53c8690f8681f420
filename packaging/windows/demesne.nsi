; Installs for the current user, so it needs no administrator. Campaigns live in Documents and are never touched.
!ifdef WINE
  Target amd64-unicode
!else
  Unicode true
!endif
!include MUI2.nsh
!cd ../..

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Demesne"
!define MUI_ICON "build\demesne.ico"
!define MUI_UNICON "build\demesne.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\demesnew.exe"

Name "Demesne"
OutFile "dist\demesne-${VERSION}-windows-setup.exe"
RequestExecutionLevel user
InstallDir "$LOCALAPPDATA\Programs\Demesne"
SetCompressor /SOLID lzma
ManifestDPIAware true
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Demesne"
VIAddVersionKey FileDescription "Demesne setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
  ; An upgrade must not leave the last version's libraries behind, nor pull them from under a running copy.
  ${If} ${FileExists} "$INSTDIR\demesnew.exe"
    ClearErrors
    Delete "$INSTDIR\demesnew.exe"
    ${If} ${Errors}
      MessageBox MB_ICONSTOP "Close Demesne, then run this again." /SD IDOK
      Abort
    ${EndIf}
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "dist\demesne\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Demesne.lnk" "$INSTDIR\demesnew.exe"

  WriteRegStr HKCU "Software\Classes\.demesne" "" "Demesne.Campaign"
  WriteRegStr HKCU "Software\Classes\Demesne.Campaign" "" "Demesne campaign"
  WriteRegStr HKCU "Software\Classes\Demesne.Campaign\DefaultIcon" "" "$INSTDIR\demesnew.exe,0"
  WriteRegStr HKCU "Software\Classes\Demesne.Campaign\shell\open\command" "" '"$INSTDIR\demesnew.exe" open "%1"'

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Demesne"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\demesnew.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\demesne.exe"
  Delete "$INSTDIR\demesnew.exe"
  Delete "$INSTDIR\LICENSE"
  Delete "$INSTDIR\NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Demesne.lnk"
  DeleteRegKey HKCU "Software\Classes\.demesne"
  DeleteRegKey HKCU "Software\Classes\Demesne.Campaign"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
