#include "ui/shell/theme.h"

#include <QApplication>
#include <QIcon>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace polhode::ui {

namespace {

/// Fusion without its bevels and grips, and with more air.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option,
                    const QWidget* widget) const override {
        switch (metric) {
        case PM_DockWidgetSeparatorExtent:
            return 4;
        case PM_DockWidgetTitleMargin:
        case PM_ToolBarItemSpacing:
            return 3;
        case PM_ToolBarSeparatorExtent:
            return 14;
        case PM_ToolBarIconSize:
            return 22;
        default:
            return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, data);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element != PE_IndicatorDockWidgetResizeHandle && element != PE_FrameStatusBarItem) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        if (element == CE_ToolBar) {
            painter->fillRect(option->rect, option->palette.window());
        } else {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }
};

} // namespace

void applyTheme() {
    QApplication::setOrganizationName("Polhode");
    QApplication::setApplicationName("polhode");
    QApplication::setApplicationDisplayName("Polhode");
    QApplication::setWindowIcon(QIcon(":/icons/polhode.svg"));
    QApplication::setStyle(new FlatStyle);
}

} // namespace polhode::ui
