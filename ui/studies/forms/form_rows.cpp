#include "ui/studies/forms/form_rows.h"

#include "ui/kit/icons.h"
#include "ui/kit/presentation.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace polhode::ui {

QToolButton* makeRemoveButton(const QString& tip) {
    auto* button = new QToolButton;
    button->setIcon(icon("close"));
    button->setIconSize({12, 12});
    button->setAutoRaise(true);
    button->setAccessibleName(tip);
    button->setToolTip(tip);
    return button;
}

QHBoxLayout* makeHeadingRow(const QString& heading, QWidget* button) {
    QLabel* label = plainLabel(heading);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    auto* row = new QHBoxLayout;
    row->addWidget(label, 1);
    row->addWidget(button);
    return row;
}

} // namespace polhode::ui
