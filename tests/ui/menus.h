#pragma once

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QTest>

namespace polhode::test {

/// Qt 6.8 takes no click until the mouse has moved in the menu a few times, as a real one does.
inline void clickEntry(QMenu& menu, QAction* entry) {
    constexpr int moves = 8;
    const QPoint place = menu.actionGeometry(entry).center();
    for (int i = 0; i < moves; ++i) {
        QMouseEvent move(QEvent::MouseMove, place, menu.mapToGlobal(place), Qt::NoButton, {}, {});
        QApplication::sendEvent(&menu, &move);
    }
    QTest::mouseClick(&menu, Qt::LeftButton, {}, place);
}

} // namespace polhode::test
