#pragma once

#include "physics/io/table/table_curve.h"
#include "ui/document/experiment/measurements.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace polhode::ui {

class ChannelChoice;
class FigurePlot;
class Document;
class RowsPreview;

/// Shows how a table is read. Accepting it adds the curve on show to the document's measurements.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Document& document, DataTable table, const QString& file,
                 QWidget* parent = nullptr);

    void accept() override;

Q_SIGNALS:
    void imported(const QString& summary);

private:
    struct ColumnControls {
        QComboBox* column;
        QComboBox* unit;
    };

    QFormLayout* makeForm();
    QLayout* makeColumnRow(const ColumnControls& controls, const QStringList& usualUnits);
    void chooseFirstColumns();
    /// Selects the time column that belongs to the value column, as runs side by side each have
    /// their own.
    void followValueColumn();
    void showUnitOf(const ColumnControls& controls);
    CurveChoice choice() const;
    /// Reads the curve again, and shows it or what is wrong.
    void refresh();
    TableCurve readChosenRun();
    QStringList readMeasurement();

    Document& document_;
    DataTable table_;
    Measurement measurement_; ///< empty while something is wrong
    std::string question_;    ///< why a column could not be chosen
    bool timeIsChosen_ = false;
    RowsPreview* rows_;
    ColumnControls time_;
    ColumnControls value_;
    QComboBox* decimal_;
    QSpinBox* run_;
    QCheckBox* shifted_;
    QLineEdit* start_;
    ChannelChoice* channel_;
    QLineEdit* name_;
    FigurePlot* curve_;
    QLabel* sign_;
    QLabel* message_;
    QPushButton* import_ = nullptr;
};

} // namespace polhode::ui
