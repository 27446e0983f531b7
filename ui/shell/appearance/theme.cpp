#include "ui/shell/appearance/theme.h"

#include "ui/kit/icons.h"

#include <QApplication>
#include <QIcon>
#include <QLocale>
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
        case PM_MessageBoxIconSize:
            return 36;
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

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                       const QWidget* widget) const override {
        switch (which) {
        case SP_TitleBarCloseButton:
            return icon("close");
        case SP_MessageBoxQuestion:
            return icon("question");
        case SP_MessageBoxWarning:
            return icon("warning");
        default:
            return QProxyStyle::standardIcon(which, option, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                            QPainter* painter, const QWidget* widget) const override {
        const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
        if (button == nullptr || !button->features.testFlag(QStyleOptionToolButton::HasMenu)) {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
            return;
        }
        // Fusion's menu arrow hangs in the corner; this one is level with the text.
        QStyleOptionToolButton plain = *button;
        plain.features.setFlag(QStyleOptionToolButton::HasMenu, false);
        QProxyStyle::drawComplexControl(control, &plain, painter, widget);
        if (button->toolButtonStyle == Qt::ToolButtonIconOnly) {
            constexpr int corner = 9;
            icon("menu-corner")
                .paint(painter, button->rect.right() - corner + 1,
                       button->rect.bottom() - corner + 1, corner, corner);
            return;
        }
        constexpr int side = 12;
        icon("menu").paint(painter, button->rect.right() - side - 2,
                           button->rect.center().y() - side / 2 + 1, side, side);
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
    QApplication::setDesktopFileName("polhode");
    QApplication::setApplicationDisplayName("Polhode");
    QApplication::setWindowIcon(QIcon(":/icons/polhode.svg"));
    QApplication::setStyle(new FlatStyle);
    QLocale ungrouped; // "1,500" would be typed back as 1.5
    ungrouped.setNumberOptions(QLocale::OmitGroupSeparator);
    QLocale::setDefault(ungrouped);
}

} // namespace polhode::ui
