# Puts the command line's folder on the user's PATH, or takes it off.
# The installer cannot do that itself: its strings would cut a long PATH short.
param([switch]$Remove)

$folder = Join-Path $PSScriptRoot 'bin'
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
$others = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' | Where-Object { $_ -and $_ -ne $folder })
if (-not $Remove) { $others += $folder }
$key.SetValue('Path', ($others -join ';'), 'ExpandString')
