# check_completions.ps1 BUILD_FOLDER: asks PowerShell what Tab offers at the end of each line.
$ErrorActionPreference = 'Stop'
Get-ChildItem "$($args[0])/completions/*.ps1" | ForEach-Object { . $_ }
$folder = New-Item -ItemType Directory (Join-Path ([IO.Path]::GetTempPath()) (New-Guid))
Push-Location $folder
New-Item 'old save.json', planet.yaml, tilemap.yaml | Out-Null

$cases = [ordered]@{
    'rdiff --tol' = '--tolerance'
    'rdiff.exe --format ht' = 'html'
    'rdiff --format=merge' = '--format=merge-patch'
    'rdiff --format pl' = 'pl'
    'rdiff -q ol' = "'./old save.json'"
    'rdiff -o pl' = './planet.yaml'
    'rdiff --only pl' = 'pl'
    'rdiff --schema til' = 'tiled ./tilemap.yaml'
    'rpatch git-' = 'git-setup git-replay'
    'rpatch pl' = 'pl'
    'rpatch apply a b --in' = '--in-place'
    'rpatch --color never merge --prefer ' = 'ours theirs'
    'rpatch show --in' = '--in'
    'rschema show ld' = 'ldtk'
    'rcheck pl' = 'plan ./planet.yaml'
    'rsim reserve --allocator tw' = 'two-sided'
}
$failures = 0
foreach ($line in $cases.Keys) {
    $found = (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText -join ' '
    if ($found -cne $cases[$line]) {
        Write-Output "'$line' offers '$found', not '$($cases[$line])'"
        $failures++
    }
}
Pop-Location
Remove-Item -Recurse $folder
exit $failures
