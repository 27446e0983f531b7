#pragma once

#include "tests/support/runs.h"
#include "tests/ui/menus.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QApplication>
#include <QMenu>
#include <QWheelEvent>
#include <QWindow>

namespace polhode::test {

/// The charts of a ball and a brick, and a mouse on the first.
struct ChartBench {
    ui::Document document;
    ui::ChartPanel panel{document};

    bool runFor(double seconds) {
        document.load(ballAndBrick());
        panel.resize(1200, 240);
        panel.show();
        document.run().runTo(seconds);
        return QTest::qWaitForWindowExposed(&panel) && settle();
    }

    bool settle() const {
        return eventually([&] { return document.run().isIdle() && panel.isUpToDate(); });
    }

    ui::Chart& chart() const { return *panel.charts().front(); }

    QPoint at(double across) const {
        return chart().mapTo(&panel,
                             QPointF(chart().xOf(across), chart().area().center().y()).toPoint());
    }

    void click(double across) const {
        QTest::mouseClick(panel.windowHandle(), Qt::LeftButton, {}, at(across));
    }

    void drag(double from, double to) const {
        const QPoint end = at(to);
        QTest::mousePress(panel.windowHandle(), Qt::LeftButton, {}, at(from));
        QTest::mouseMove(panel.windowHandle(), end);
        QTest::mouseRelease(panel.windowHandle(), Qt::LeftButton, {}, end);
    }

    void wheel(double across, int notches) const {
        const QPointF point(chart().xOf(across), chart().area().center().y());
        QWheelEvent event(point, chart().mapToGlobal(point), {}, {0, 120 * notches}, Qt::NoButton,
                          {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(chart().viewport(), &event);
    }

    /// Right-clicks, then clicks the entries that start with these texts.
    bool choose(const QStringList& path) const {
        QContextMenuEvent event(QContextMenuEvent::Mouse, {9, 9},
                                chart().mapToGlobal(QPoint(9, 9)));
        QApplication::sendEvent(chart().viewport(), &event);
        for (const QString& text : path) {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            const QList<QAction*> entries = menu != nullptr ? menu->actions() : QList<QAction*>();
            const auto entry = std::ranges::find_if(
                entries, [&](const QAction* each) { return each->iconText().startsWith(text); });
            if (entry == entries.end()) {
                return false;
            }
            test::clickEntry(*menu, *entry);
            if (QMenu* submenu = (*entry)->menu(); submenu != nullptr) {
                eventually([submenu] { return submenu->isVisible(); });
            }
        }
        return settle();
    }
};

} // namespace polhode::test
