#include "ui/shell/export/export_dialog.h"

#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace polhode::ui {

ExportDialog::ExportDialog(Kind kind, const MoviePlan& plan, QWidget* parent)
    : QDialog(parent), kind_(kind), plan_(plan), reason_(new ReasonLabel), width_(new QSpinBox),
      height_(new QSpinBox), charts_(new QCheckBox(tr("With the &charts"))) {
    setWindowTitle(kind == Kind::Movie ? tr("Export a Movie") : tr("Export a Picture"));
    auto* form = new QFormLayout(this);
    if (kind == Kind::Movie) {
        addMovieRows(*form);
    }
    addSizeRow(*form);
    charts_->setObjectName("export-charts");
    charts_->setChecked(plan.picture.withCharts);
    form->addRow(QString(), charts_);
    if (kind == Kind::Movie) {
        form->addRow(length_ = plainLabel());
        showLength();
    }
    form->addRow(reason_);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Export…"));
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
}

void ExportDialog::addSizeRow(QFormLayout& form) {
    auto* usual = new QComboBox;
    usual->setAccessibleName(tr("Usual sizes"));
    usual->setPlaceholderText(tr("Usual sizes"));
    for (const QSize size : {QSize(640, 360), QSize(1280, 720), QSize(1920, 1080),
                             QSize(3840, 2160), QSize(1080, 1080)}) {
        usual->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    }
    connect(usual, &QComboBox::activated, this, [this, usual] {
        width_->setValue(usual->currentData().toSize().width());
        height_->setValue(usual->currentData().toSize().height());
        usual->setCurrentIndex(-1);
    });
    auto* row = new QHBoxLayout;
    const auto add = [row](QSpinBox* box, const char* name, const QString& title, int value) {
        box->setObjectName(name);
        box->setAccessibleName(title);
        box->setRange(leastPictureSide, mostPictureSide);
        box->setValue(value);
        row->addWidget(box);
    };
    add(width_, "export-width", tr("Width"), plan_.picture.size.width());
    row->addWidget(new QLabel("×"));
    add(height_, "export-height", tr("Height"), plan_.picture.size.height());
    row->addWidget(usual);
    form.addRow(tr("Pixels"), row);
}

void ExportDialog::addMovieRows(QFormLayout& form) {
    const auto add = [&](const char* name, const QString& title, const QString& tip,
                         Dimension dimension, double value) {
        auto* entry = new QuantityEntry(title, tip, *reason_);
        entry->setObjectName(name);
        entry->setUnit(siUnit(dimension));
        entry->setQuantity(value);
        connect(entry, &Entry::settled, this, &ExportDialog::showLength);
        form.addRow(title, entry);
        return entry;
    };
    from_ = add("movie-from", tr("From"), tr("The time of the run in the first frame"),
                Dimension::Time, plan_.from);
    until_ = add("movie-until", tr("Until"), tr("The time of the run in the last frame"),
                 Dimension::Time, plan_.until);
    slowMotion_ = add("movie-slow-motion", tr("Slowed by"),
                      tr("With 10, a second of the run lasts ten in the movie"), Dimension::None,
                      plan_.slowMotion);
    rate_ = add("movie-rate", tr("Frames a second"), tr("Of the movie"), Dimension::None,
                plan_.framesPerSecond);
    format_ = new QComboBox;
    format_->setObjectName("movie-format");
    format_->addItem(tr("MP4, for slides and players"), "mp4");
    format_->addItem(tr("GIF, which loops on a web page"), "gif");
    form.addRow(tr("Format"), format_);
}

QString ExportDialog::suffix() const {
    return kind_ == Kind::Movie ? format_->currentData().toString() : "png";
}

void ExportDialog::readForm() {
    width_->interpretText();
    height_->interpretText();
    plan_.picture = {{width_->value(), height_->value()}, charts_->isChecked()};
    if (kind_ == Kind::Movie) {
        plan_.from = from_->requiredQuantity();
        plan_.until = until_->requiredQuantity();
        plan_.slowMotion = slowMotion_->requiredQuantity();
        plan_.framesPerSecond = rate_->requiredQuantity();
        plan_.check();
    }
}

void ExportDialog::showLength() {
    MoviePlan typed{.from = from_->accepted().value_or(0),
                    .until = until_->accepted().value_or(0),
                    .framesPerSecond = rate_->accepted().value_or(0),
                    .slowMotion = slowMotion_->accepted().value_or(0)};
    length_->clear();
    reason_->attempt([&] {
        typed.check();
        const std::int64_t count = typed.frameCount();
        length_->setText(tr("The movie has %1 frames, and lasts %2 s.")
                             .arg(count)
                             .arg(static_cast<double>(count) / typed.framesPerSecond, 0, 'f', 1));
    });
}

void ExportDialog::accept() {
    if (reason_->attempt([this] { readForm(); })) {
        QDialog::accept();
    }
}

} // namespace polhode::ui
