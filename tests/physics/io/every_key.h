#pragma once

#include "physics/io/file_bytes.h"
#include "physics/io/scene_file.h"

#include <QTest>

namespace polhode::test {

inline Scene sceneWithEveryKey() {
    return parseScene(readFileBytes(QFINDTESTDATA("every_key.polhode").toStdString()));
}

} // namespace polhode::test
