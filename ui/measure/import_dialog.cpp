#include "ui/measure/import_dialog.h"

#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/io/table/column_choice.h"
#include "ui/document/document.h"
#include "ui/kit/described.h"
#include "ui/kit/icons.h"
#include "ui/kit/plot/figure_plot.h"
#include "ui/measure/channel_choice.h"
#include "ui/measure/curve_preview.h"
#include "ui/measure/rows_preview.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace polhode::ui {
namespace {

std::string typedUnit(const QComboBox& box) {
    return box.currentText().trimmed().toStdString();
}

} // namespace

ImportDialog::ImportDialog(Document& document, DataTable table, const QString& file,
                           QWidget* parent)
    : QDialog(parent), document_(document), table_(std::move(table)),
      rows_(new RowsPreview(table_)), time_{new QComboBox, new QComboBox},
      value_{new QComboBox, new QComboBox}, decimal_(new QComboBox), run_(new QSpinBox),
      shifted_(new QCheckBox(tr("&Start at"))), start_(new QLineEdit("0 s")),
      channel_(new ChannelChoice(document.scene(), document.selection().ids())),
      name_(new QLineEdit(QFileInfo(file).completeBaseName())), curve_(new FigurePlot),
      sign_(new QLabel), message_(new QLabel) {
    setObjectName("import-dialog");
    setWindowTitle(tr("Import %1").arg(QFileInfo(file).fileName().replace("[*]", "[*][*]")));
    described(rows_, "import-rows", tr("First rows"),
              tr("The first rows as they are read, beside their line numbers"));
    described(curve_, "import-curve", tr("Preview"), tr("The curve that will be imported"));
    const int line = fontMetrics().height();
    sign_->setPixmap(icon("warning").pixmap(line));
    message_->setObjectName("import-message");
    message_->setTextFormat(Qt::PlainText);
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message_->setWordWrap(true);
    message_->setAlignment(Qt::AlignTop);
    message_->setMinimumHeight(3 * line);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton(tr("&Import"), QDialogButtonBox::AcceptRole);
    described(import_, "import-accept", tr("Import"), tr("Draw this curve on the charts"));
    described(buttons->button(QDialogButtonBox::Cancel), "import-cancel", tr("Cancel"),
              tr("Close without importing"));
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);

    auto* middle = new QHBoxLayout;
    middle->addLayout(makeForm(), 1);
    middle->addWidget(curve_, 1);
    auto* remarks = new QHBoxLayout;
    remarks->addWidget(sign_, 0, Qt::AlignTop);
    remarks->addWidget(message_, 1);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(line / 2);
    column->addWidget(rows_, 1);
    column->addLayout(middle);
    column->addLayout(remarks);
    column->addWidget(buttons);
    import_->setDefault(true); // takes effect only once the button is in the dialog
    resize(QSize(50, 33) * line);

    chooseFirstColumns();
    connect(time_.column, &QComboBox::activated, this, [this] { timeIsChosen_ = true; });
    connect(value_.column, &QComboBox::currentIndexChanged, this, [this] {
        if (!timeIsChosen_) {
            followValueColumn();
        }
    });
    connect(run_, &QSpinBox::valueChanged, this, &ImportDialog::refresh);
    for (const ColumnControls& controls : {time_, value_}) {
        connect(controls.column, &QComboBox::currentIndexChanged, this, [this, controls] {
            showUnitOf(controls);
            refresh();
        });
        connect(controls.unit, &QComboBox::currentTextChanged, this, &ImportDialog::refresh);
    }
    connect(decimal_, &QComboBox::currentIndexChanged, this, &ImportDialog::refresh);
    connect(shifted_, &QCheckBox::toggled, this, &ImportDialog::refresh);
    connect(start_, &QLineEdit::textChanged, this, &ImportDialog::refresh);
    connect(channel_, &ChannelChoice::changed, this, &ImportDialog::refresh);
    // In another scene, the ids of the listed channels would refer to different objects.
    connect(&document, &Document::loaded, this, &ImportDialog::reject);
    refresh();
    value_.column->setFocus();
}

void ImportDialog::accept() {
    if (measurement_.data.empty()) {
        return;
    }
    const QString name = name_->text().trimmed();
    measurement_.name =
        name.isEmpty() ? RowsPreview::columnName(table_, value_.column->currentIndex()) : name;
    const QString summary = tr("Imported %1 points as %2.")
                                .arg(QString::number(measurement_.data.size()), measurement_.name);
    document_.measurements().add(std::exchange(measurement_, {}));
    Q_EMIT imported(summary);
    QDialog::accept();
}

QFormLayout* ImportDialog::makeForm() {
    described(time_.column, "import-time", tr("Time column"), tr("The column of times"));
    described(time_.unit, "import-time-unit", tr("Time unit"), tr("The unit of the times"));
    described(value_.column, "import-value", tr("Value column"),
              tr("The column that was measured"));
    described(value_.unit, "import-unit", tr("Value unit"),
              tr("The unit of the values. Any can be typed; a spin in Hz counts turns"));
    described(decimal_, "import-decimal", tr("Decimal mark"),
              tr("Settles whether 1,234 is about one or over a thousand"));
    described(run_, "import-run", tr("Run"), tr("Which run to take, where the time starts again"));
    described(shifted_, "import-shift", tr("Shift the times"),
              tr("Shift the recording onto the run's clock"));
    described(start_, "import-start", tr("Start"), tr("The run's time at the first point"));
    described(name_, "import-name", tr("Name"), tr("What the charts call this curve"));
    decimal_->addItems({tr("As found"), tr("Point: 1,234.5"), tr("Comma: 1.234,5")});
    shifted_->setChecked(true);
    run_->setRange(1, 1);
    run_->setEnabled(false);

    auto* form = new QFormLayout;
    form->addRow(tr("Time"), makeColumnRow(time_, {"s", "ms", "min"}));
    form->addRow(tr("Value"), makeColumnRow(value_, {"rpm", "rad/s", "rev/s", "Hz", "deg/s", "m",
                                                     "cm", "mm", "m/s", "m/s^2", "deg", "rad"}));
    form->addRow(tr("&Decimal mark"), decimal_);
    form->addRow(tr("R&un"), run_);
    form->addRow(shifted_, start_);
    form->addRow(tr("&Recording of"), channel_);
    form->addRow(tr("&Name"), name_);
    return form;
}

QLayout* ImportDialog::makeColumnRow(const ColumnControls& controls,
                                     const QStringList& usualUnits) {
    for (std::size_t i = 0; i < table_.columns().size(); ++i) {
        controls.column->addItem(RowsPreview::columnName(table_, i));
    }
    controls.unit->setEditable(true);
    controls.unit->setInsertPolicy(QComboBox::NoInsert);
    controls.unit->setCompleter(nullptr); // it would turn "m" into "ms"
    controls.unit->addItems(usualUnits);
    auto* row = new QHBoxLayout;
    for (QComboBox* box : {controls.column, controls.unit}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        row->addWidget(box, 1);
    }
    return row;
}

// Where the choice would be a guess, the box is left empty and the message says why.
void ImportDialog::chooseFirstColumns() {
    time_.column->setCurrentIndex(-1);
    value_.column->setCurrentIndex(-1);
    try {
        const std::size_t time = findTimeColumn(table_, {});
        time_.column->setCurrentIndex(static_cast<int>(time));
        value_.column->setCurrentIndex(
            static_cast<int>(findValueColumn(table_, time, Dimension::AngularSpeed)));
    } catch (const InputError& error) {
        question_ = error.what();
    }
    if (value_.column->currentIndex() >= 0) {
        followValueColumn();
    }
    showUnitOf(time_);
    showUnitOf(value_);
}

void ImportDialog::followValueColumn() {
    try {
        const std::size_t time = findTimeColumn(table_, value_.column->currentIndex());
        time_.column->setCurrentIndex(static_cast<int>(time));
    } catch (const InputError& error) {
        question_ = error.what();
        time_.column->setCurrentIndex(-1);
    }
}

// The table's unit is only a placeholder text, not a choice, since it may change from row to row.
void ImportDialog::showUnitOf(const ColumnControls& controls) {
    const QSignalBlocker quiet(controls.unit);
    const int column = controls.column->currentIndex();
    const QString unit =
        column < 0 ? QString() : QString::fromStdString(table_.columns()[column].unit());
    controls.unit->setCurrentIndex(-1);
    controls.unit->lineEdit()->setPlaceholderText(unit.isEmpty() ? tr("SI unit") : unit);
}

CurveChoice ImportDialog::choice() const {
    CurveChoice chosen{static_cast<std::size_t>(time_.column->currentIndex()),
                       static_cast<std::size_t>(value_.column->currentIndex()),
                       typedUnit(*time_.unit), typedUnit(*value_.unit), channel_->dimension()};
    if (decimal_->currentIndex() > 0) {
        chosen.decimalMark =
            decimal_->currentIndex() == 1 ? DecimalMark::Point : DecimalMark::Comma;
    }
    chosen.run = allRuns;
    return chosen;
}

TableCurve ImportDialog::readChosenRun() {
    CurveChoice chosen = choice();
    TableCurve curve = readCurve(table_, chosen);
    const QSignalBlocker quiet(run_);
    run_->setRange(1, static_cast<int>(curve.runs));
    run_->setSuffix(tr(" of %1").arg(curve.runs));
    run_->setEnabled(curve.runs > 1);
    if (curve.runs > 1) {
        chosen.run = run_->value();
        curve = readCurve(table_, chosen);
        curve.notes.push_back(tr("this is one run of several").toStdString());
    }
    return curve;
}

QStringList ImportDialog::readMeasurement() {
    if (time_.column->currentIndex() < 0 || value_.column->currentIndex() < 0) {
        throw InputError("", question_);
    }
    std::string unit = typedUnit(*value_.unit);
    if (unit.empty()) {
        unit = table_.columns()[value_.column->currentIndex()].unit();
    }
    channel_->offerFor(unit);
    const TableCurve curve = readChosenRun();
    Series points = within(curve.series, -infinity, infinity);
    if (shifted_->isChecked()) {
        const double start = parseQuantity(start_->text().toStdString(), siUnit(Dimension::Time));
        const double first = points.x.front();
        for (double& time : points.x) {
            time = time - first + start;
        }
    }
    const bool converted = !unit.empty() && (channel_->channel() || recordedUnit(unit));
    curve_->display(previewOf(points, converted ? recordedUnit(unit, curve.dimension)
                                                : siUnit(curve.dimension)));

    QStringList remarks{
        tr("%1 of %2 rows will be imported.").arg(points.size()).arg(table_.rows().size())};
    if (unit.empty() && curve.dimension != Dimension::None) {
        remarks.back() += ' ' + tr("The values have no unit, so they are taken to be in %1.")
                                    .arg(QString::fromStdString(siUnit(curve.dimension).symbol));
    }
    for (const std::string& note : curve.notes) {
        remarks << tr("Note: %1").arg(QString::fromStdString(note));
    }
    measurement_ = {{}, std::move(points), curve.dimension, channel_->channel()};
    return remarks;
}

void ImportDialog::refresh() {
    rows_->markColumns(time_.column->currentIndex(), value_.column->currentIndex());
    start_->setEnabled(shifted_->isChecked());
    try {
        message_->setText(readMeasurement().join('\n'));
    } catch (const InputError& error) {
        measurement_ = {};
        curve_->display({});
        message_->setText(tr("Cannot import: %1").arg(error.what()));
    }
    sign_->setVisible(measurement_.data.empty());
    import_->setEnabled(!measurement_.data.empty());
}

} // namespace polhode::ui
