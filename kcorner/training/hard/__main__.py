from kcorner.training.hard.rounds import main

if __name__ == "__main__":
    main()
