import csv
import io
import json
from pathlib import Path

import pytest

from tests.support.maps import box, feature, polygon, run_fixture, write_map  # noqa: F401

ANSWERS = "x,y,inside,features,ids,names\n0.5,1.25,true,0,a,Åland\n-3,0.1,false,,,\n"


@pytest.fixture
def ask(run):
    write_map(
        feature(polygon(box(0, 0.1, 2, 2)), id="a", properties={"name": "Åland"}),
        feature(None),
        feature(polygon(box(1, 1, 3, 3)), properties={"name": "=1+1"}),
    )

    def ask(table, *words, source=("map.geojson",)):
        Path("p.csv").write_bytes(table if isinstance(table, bytes) else table.encode())
        return run("contains", *source, "--points", "p.csv", *words)

    return ask


def column(out, name):
    return [row[name] for row in csv.DictReader(io.StringIO(out))]


@pytest.mark.parametrize(
    "table",
    [
        "0.5,1.25\n-3,0.1",
        "\ufeffx,y\r\n0.5,1.25\r\n\r\n,\r\n-3,0.1\r\n",
        "x;y\r0,5;1,25\r\u22123;0,1\r",
        "sep=;\nx;y;;\n0.5;1.25;;\n-3;0.1;;\n",
        "0,5;1,25\n-3;0,1\n",
        'Survey of 2024, x and y\n\nx, y\n"0,5", "1,25"\n-3, "0,1"\n',
        "Survey\n0,5 1,25\n  -3   0,1\n",
        "x\ty\n0.5\t1.25\n-3\t0.1\n".encode("utf-16"),
    ],
)
def test_tables_as_people_save_them(ask, table):
    assert ask(table) == (0, ANSWERS, "")


def test_columns_go_by_name_and_others_are_kept(ask):
    _, out, err = ask("id,Latitude (deg),note,Longitude\n7,1.5,a b,1.5\n8,,,\n9,2.5,c,0.5\n")
    assert out.splitlines()[1:] == [
        "7,1.5,a b,1.5,true,0 | 2,a | ,Åland | =1+1",
        "8,,,,,,,",
        "9,2.5,c,0.5,false,,,",
    ]
    assert "taking 'Longitude'" not in err and "no answer: 1, from line 3" in err
    assert "taking 'a' as x and 'b' as y" in ask("a,b\n1,2\n")[2]
    for names in ("c,b", "3,2"):
        assert column(ask("a,b,c\n9,0.2,0.3\n", "--columns", names)[1], "inside") == ["true"]
    assert column(ask('"1,500","1,500"', "--decimal-comma")[1], "features") == ["0 | 2"]
    assert ask("x,y\n") == (0, ANSWERS.splitlines(True)[0], "")


@pytest.mark.parametrize("source", [("map.geojson",), ("-d", "M0 0H3V3H0z")])
def test_a_row_of_totals_is_no_point(ask, source):
    table = "name,x,y\na,0.5,1.25\nb,1,0.5\nTotal,"
    _, out, err = ask(table + "1.5,1.75", source=source)
    assert column(out, "inside") == ["true", "true", ""]
    assert "line 4 holds the columns' totals" in err
    _, out, err = ask(table + "1.5,0.5", source=source)
    assert (column(out, "inside"), err) == (["true"] * 3, "")


def test_no_cell_is_a_formula(ask):
    out = ask('x,y,@note\n2.5,2.5,-1+A1\n-1,0,-2\n0,0,"a\r=1"\n')[1]
    assert column(out, "names") == ["'=1+1", "", ""]
    assert column(out, "'@note") == ["'-1+A1", "-2", "a\n=1"]


def test_points_are_read_as_the_files_numbers_are(ask):
    table = "0.5,0.1\n0.5,0.09999999999999999999999\n0.5,1e-1\n0.5,0.0999999999999\n"
    assert column(ask(table)[1], "inside") == ["true", "true", "true", "false"]
    out = ask(table, source=("-d", "M0 .1H1V1H0z"))[1]
    assert column(out, "inside") == ["true", "false", "true", "false"]
    on_circle = ask("0.6,0.8\n0.6,0.8000000000001", source=("-d", "M1 0A1 1 0 0 1-1 0z"))[1]
    assert column(on_circle, "shapes") == ["0", ""]


def test_json_and_output_files(ask):
    assert ask("0.5,1.25\n-3,0.1", "-o", "out.csv") == (0, "", "")
    assert Path("out.csv").read_text("utf-8") == ANSWERS
    assert json.loads(ask("x,y,n\n1,0.5\n,,1", "--json")[1]) == [
        {"x": 1, "y": 0.5, "inside": True, "features": [0], "ids": ["a"], "names": ["Åland"]},
        None,
    ]
    assert "would be lost" in ask("1,1", "-o", "p.csv")[2]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "no row has two numbers"),
        ("1,5,2,5\n", "4 columns have numbers"),
        ("x,y\n1,5,2,5\n", "line 2 has 4 cells"),
        ("1,2\n1,5,2,5\n", "4 columns have numbers"),
        ("x,y\n\n1,2\n3,n/a\n", "line 4: y is 'n/a'"),
        ("1,O\n1,2\n", "line 1: y is 'O'"),
        ("x,y\n1,2\n3", "line 3: y is ''"),
        ("x,y\n1,inf\n", "line 2: y is 'inf'"),
        ("x,y,lon,lat\n1,2,3,4\n", "'x' or 'lon'"),
        ('x,y\n"1,234",2\n', "--decimal-comma"),
        ("x;y\n1.234;2,5\n", "line 2: '1.234' has a point"),
    ],
)
def test_an_ambiguous_or_broken_table_gets_one_line(ask, table, cause):
    status, out, err = ask(table)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert "p.csv" in err and cause in err
