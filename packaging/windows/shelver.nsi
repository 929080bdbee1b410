; The installer, for one user and without admin rights. build_installer.py defines the capitals.

; Debian's NSIS can make a 64-bit installer, which Wine runs with no 32-bit libraries.
!if /FileExists "${NSISDIR}/Stubs/${COMPRESSOR}-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Shelver"
!define ENDING "Software\Classes\.shelver"
!define TYPE_NAME "Shelver.Project"
!define TYPE "Software\Classes\${TYPE_NAME}"
!define PROGRAM "$INSTDIR\shelver.exe"

Name Shelver
OutFile "${SETUP}"
BrandingText "Shelver ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Shelver"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${RELEASE}.0"
VIAddVersionKey ProductName Shelver
VIAddVersionKey FileDescription "Shelver Setup"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Shelver ${VERSION} for you alone, and adds it to the \
    Start menu. It needs no administrator and no network."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Shelver"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Shelver. Your projects and documents stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing, and would be left half replaced or half removed.
!macro RequireClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Shelver is running. Close it, then retry." \
            /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

!macro RefreshExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 17763
    ${OrIfNot} ${FileExists} "$WINDIR\SysWOW64"
        MessageBox MB_ICONSTOP "Shelver needs 64-bit Windows 10 (1809) or newer." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RequireClosed "${PROGRAM}"
    !insertmacro RequireClosed "$INSTDIR\shelver-cli.exe"
    ; An earlier version's libraries must not stay among the new ones. _?= lets this wait for it.
    ${If} ${FileExists} "${PROGRAM}"
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File /r "${FILES}"

    SetOutPath $DOCUMENTS ; Where the shortcut starts, so that file dialogs open there.
    CreateShortcut "$SMPROGRAMS\Shelver.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${ENDING}" "" "${TYPE_NAME}"
    WriteRegStr HKCU "${TYPE}" "" "Shelver project"
    WriteRegStr HKCU "${TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro RefreshExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName Shelver
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RequireClosed "${PROGRAM}"
    !insertmacro RequireClosed "$INSTDIR\shelver-cli.exe"
    !include "${REMOVAL}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Shelver.lnk"

    ReadRegStr $0 HKCU "${ENDING}" ""
    ${If} $0 == "${TYPE_NAME}"
        DeleteRegKey HKCU "${ENDING}"
    ${EndIf}
    DeleteRegKey HKCU "${TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro RefreshExplorer
SectionEnd
