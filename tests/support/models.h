#pragma once

#include "tests/support/surfaces.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace polhode::test {

/// Makes its folder too, and gives its path.
inline std::string writeFile(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        qFatal("cannot write %s", qPrintable(path));
    }
    return path.toStdString();
}

/// A corner cut off a box of 1 x 2 x 3, so of volume 1.
inline QByteArray wedgeObj(const QByteArray& beforeFaces = {}) {
    return "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n" + beforeFaces +
           "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
}

} // namespace polhode::test
