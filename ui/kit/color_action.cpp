#include "ui/kit/color_action.h"

#include <QColorDialog>
#include <QLineEdit>

#include <utility>

namespace polhode::ui {

ColorAction::ColorAction(QLineEdit& box) : QAction(&box) {
    setToolTip(tr("Choose a colour"));
    box.addAction(this, QLineEdit::LeadingPosition);
    connect(this, &QAction::triggered, this, [this, &box] {
        auto* dialog = new QColorDialog(color_, &box);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::colorSelected, this, &ColorAction::chosen);
        dialog->open();
    });
}

void ColorAction::setColor(const QColor& color) {
    constexpr int swatchSide = 14;
    if (std::exchange(color_, color) != color) {
        QPixmap picture(swatchSide, swatchSide);
        picture.fill(color);
        setIcon(picture);
    }
}

} // namespace polhode::ui
