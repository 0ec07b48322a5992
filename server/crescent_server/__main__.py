from crescent_shared.starting import collect_seldom


def main() -> None:
    collect_seldom()
    from crescent_server.main import main as serve

    serve()


if __name__ == "__main__":
    main()
