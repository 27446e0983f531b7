#include "ui/shell/kept_runs_dialog.h"

#include "ui/document/run.h"
#include "ui/kit/color_action.h"
#include "ui/kit/icons.h"

#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QToolButton>

#include <algorithm>

namespace polhode::ui {

namespace {

template <class Value>
void setOfKeptRun(Run& run, int number, Value KeptRun::* member, const Value& value) {
    run.editKept([&](std::vector<KeptRun>& runs) {
        for (KeptRun& kept : runs) {
            if (kept.number == number) {
                kept.*member = value;
            }
        }
    });
}

} // namespace

KeptRunsDialog::KeptRunsDialog(Run& run, QWidget* parent) : QDialog(parent), run_(run) {
    setWindowTitle(tr("Kept Runs"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(this);
    for (const KeptRun& kept : run.kept()) {
        column->addWidget(makeRow(kept));
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    column->addWidget(buttons);
    column->setSizeConstraint(QLayout::SetFixedSize);
}

QWidget* KeptRunsDialog::makeRow(const KeptRun& kept) {
    const int number = kept.number;
    auto* name = new QLineEdit(kept.name);
    name->setObjectName(QString("kept-name-%1").arg(number));
    name->setAccessibleName(tr("Name of run %1").arg(number));
    name->setMinimumWidth(16 * fontMetrics().height());
    connect(name, &QLineEdit::textEdited, this, [this, number](const QString& text) {
        if (!text.trimmed().isEmpty()) {
            setOfKeptRun(run_, number, &KeptRun::name, text.trimmed());
        }
    });
    auto* color = new ColorAction(*name);
    color->setColor(kept.color);
    connect(color, &ColorAction::chosen, this, [this, number, color](const QColor& chosen) {
        color->setColor(chosen);
        setOfKeptRun(run_, number, &KeptRun::color, chosen);
    });

    auto* row = new QWidget;
    auto* remove = new QToolButton;
    remove->setObjectName(QString("kept-remove-%1").arg(number));
    remove->setIcon(icon("delete"));
    remove->setAutoRaise(true);
    remove->setAccessibleName(tr("Remove run %1").arg(number));
    remove->setToolTip(tr("Remove this run"));
    connect(remove, &QToolButton::clicked, this, [this, number, row] {
        run_.editKept([number](std::vector<KeptRun>& runs) {
            std::erase_if(runs, [number](const KeptRun& each) { return each.number == number; });
        });
        row->deleteLater();
    });
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    line->addWidget(name);
    line->addWidget(remove);
    return row;
}

} // namespace polhode::ui
