#!/usr/bin/env bash
# Builds packages in build/dist, from what `make` has readied for embedding.
# usage: package.sh VERSION deb|archive|windows|mac...
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

# A package's version must start with a digit, and an untagged commit's need not.
version=${1#v}
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+ ]] || version=0.0.0+$version
numbers=${version%%[-+]*}
dist=$PWD/build/dist
work=$(mktemp -d)
trap 'rm -rf "$work" rsrc_windows_amd64.syso' EXIT

# compile OUT TAGS [LINKER FLAGS]
compile() { go build -tags "$2" -ldflags "-s -w -X main.version=$version ${3:-}" -o "$1" .; }

manual() {
  mkdir -p "$1"
  cp -r README.md CHANGELOG.md docs "$work/THIRD-PARTY-NOTICES.txt" "$1"
}

deb() {
  local root=$work/deb architecture
  architecture=$(dpkg --print-architecture)
  compile "$root/usr/bin/assize" desktop,production,webkit2_41
  manual "$root/usr/share/doc/assize"
  install -Dm644 build/linux/assize.desktop "$root/usr/share/applications/assize.desktop"
  install -Dm644 build/linux/assize.xml "$root/usr/share/mime/packages/assize.xml"
  install -Dm644 build/appicon.png "$root/usr/share/icons/hicolor/512x512/apps/assize.png"
  install -Dm644 frontend/src/ui/logo.svg "$root/usr/share/icons/hicolor/scalable/apps/assize.svg"
  mkdir "$root/DEBIAN"
  sed -e "s/@version@/$version/" -e "s/@architecture@/$architecture/" -e "s/@size@/$(du -sk "$root" | cut -f1)/" \
    -e "s/@libc@/$(objdump -T "$root/usr/bin/assize" | grep -o 'GLIBC_[0-9.]*' | cut -d_ -f2 | sort -V | tail -n1)/" build/linux/control >"$root/DEBIAN/control"
  dpkg-deb --root-owner-group -Zgzip --build "$root" "$dist/assize_${version}_$architecture.deb" >/dev/null
}

archive() {
  local name
  name=assize-$version-linux-$(go env GOARCH)
  CGO_ENABLED=0 GOOS=linux compile "$work/$name/assize" ''
  manual "$work/$name"
  tar --owner=0 --group=0 -czf "$dist/$name.tar.gz" -C "$work" "$name"
}

# A Windows program either has a console or has none, so the command line and the window are one each.
windows() {
  go run github.com/tc-hib/go-winres@v0.3.3 simply --arch amd64 --manifest gui --icon build/appicon.png \
    --product-name Assize --file-description Assize --product-version "$numbers" --file-version "$numbers"
  CGO_ENABLED=0 GOOS=windows GOARCH=amd64 compile "$work/windows/bin/assize.exe" desktop,production
  CGO_ENABLED=0 GOOS=windows GOARCH=amd64 compile "$work/windows/Assize.exe" desktop,production '-H windowsgui'
  manual "$work/windows"
  cp build/windows/path.ps1 "$work/windows"
  makensis -V2 -DVERSION="$version" -DFILES="$work/windows" -DOUT="$dist/assize-$version-windows-setup.exe" build/windows/installer.nsi
}

mac() {
  local app=$work/Assize.app/Contents architecture
  mkdir -p "$app/MacOS" "$work/icon.iconset"
  for architecture in amd64 arm64; do
    CGO_ENABLED=1 GOARCH=$architecture compile "$work/$architecture" desktop,production
  done
  lipo -create -output "$app/MacOS/assize" "$work/amd64" "$work/arm64"
  manual "$app/Resources"
  cp build/appicon.png "$work/icon.iconset/icon_512x512.png"
  iconutil --convert icns --output "$app/Resources/icon.icns" "$work/icon.iconset"
  sed "s/@version@/$numbers/" build/mac/Info.plist >"$app/Info.plist"
  codesign --force --sign - "$work/Assize.app"
  ditto -c -k --keepParent "$work/Assize.app" "$dist/assize-$version-macos.zip"
}

mkdir -p "$dist"
build/notices.sh >"$work/THIRD-PARTY-NOTICES.txt"
for package in "${@:2}"; do
  case $package in
    deb | archive | windows | mac) "$package" ;;
    *) echo "There is no package \"$package\". Choose from deb, archive, windows and mac." >&2 && exit 2 ;;
  esac
done
ls "$dist"/assize*"$version"*
