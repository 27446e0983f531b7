#pragma once

#include "physics/io/scene_file.h"

#include <QTest>

namespace polhode::test {

inline Scene sceneWithEveryKey() {
    return readSceneFile(QFINDTESTDATA("every_key.polhode").toStdString());
}

} // namespace polhode::test
